"""Saving, finding, editing and deleting decks over HTTP, and the limits on them."""

from dataclasses import replace
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.test import AsyncClient
from django.utils import timezone

from lobby.decks import saved, starters
from lobby.models import SavedDeck
from lobby.protocol import decks
from lobby.web import housekeeping
from tests.people.in_process import Device, signed_up, staff
from tests.support.web import PASSWORD

pytestmark = pytest.mark.usefixtures("connect")
ENTRIES = [["sun", "sol"], ["moon", "luna"], ["star", "estrella"], ["sky", "cielo"], ["sea", "mar"], ["day", "día"]]
SKY = {"name": "Sky", "languages": ["en", "es"], "entries": ENTRIES}
find = sync_to_async(saved.find)


async def post(device, path="", **body):
    return await device.post(f"/api/decks{path}", body, "application/json")


async def save(device, **changes):
    response = await post(device, **SKY | changes)
    assert response.status_code == 200, response.text
    return response.json()


async def own(device):
    return (await device.get("/api/decks")).json()["own"]


async def test_emoji_are_suggested_in_each_sides_language_or_else_the_visitors():
    ragged = [["the dog"], ["apple", "si"], ["if", "un chien"], []]
    assert (await post(Device(), "/emoji", entries=ragged)).json() == {"emoji": [["🐕"], ["🍎", "🍎"], ["", ""], []]}
    two_sided = await post(Device(), "/emoji", languages=["", "FR_ca"], entries=ragged[1:3])
    assert two_sided.json() == {"emoji": [["🍎", "🍎"], ["🐕", "🐕"]]}


async def test_a_saved_deck_is_cleaned_and_its_link_shows_all_but_the_key():
    made = await save(Device(), name=" Sky\0 ", languages=["EN", "es_MX"])
    found = (await Device().get(f"/api/decks/{made['id']}")).json()
    assert [[cell["text"] for cell in entry["cells"]] for entry in found.pop("details")] == ENTRIES
    assert found == SKY | {
        "sentences": [],
        "id": made["id"],
        "languages": ["en", "es-MX"],
        "kind": "two_sided",
        "starter": False,
        "version": 1,
    }


async def test_a_deck_is_found_by_its_id_or_either_link_as_people_paste_them():
    made = await save(Device())
    for form in (
        "{id}",
        " {id}\n",
        "https://example.org/decks/{id}",
        "example.org/decks/decks/{id}/",
        "<https://example.org/fish/decks/{id}>.",
        "https://example.org/decks/{id}/edit#{key}",
        "Try https://example.org/decks/{id}?utm_source=mail",
    ):
        assert (await find(form.format(**made))).id == (await find(form.format(**made).upper())).id == made["id"]
    assert (await find("/decks/times-tables")).entries[0] == ("2 × 2", "4")
    for other in ("", "\0", "\ud800", made["key"], made["id"][:-1], "https://example.org/decks/", "../animals.toml"):
        assert await find(other) is None


async def test_only_the_key_edits_or_deletes():
    made = await save(Device())
    path = f"/{made['id']}"
    for key in ("", "é", made["id"]):
        assert (await post(Device(), path, **SKY, key=key)).status_code == 403
        assert (await post(Device(), f"{path}/delete", key=key)).status_code == 403
    assert (await post(Device(), "/animals", **SKY, key="")).status_code == 403
    assert (await post(Device(), path, **SKY | {"name": "Night"}, key=made["key"])).json() == made | {"version": 2}
    assert (await find(made["id"])).name == "Night"
    assert (await post(Device(), f"{path}/delete", key=made["key"])).status_code == 200
    assert (await Device().get(f"/api/decks{path}")).status_code == 404


async def test_a_second_tab_cannot_undo_an_edit_that_it_has_not_seen():
    made = await save(Device())
    for name, status in (("First", 200), ("Second", 409)):
        assert (await post(Device(), f"/{made['id']}", **SKY | made | {"name": name})).status_code == status
    assert (await find(made["id"])).name == "First"


async def test_a_check_says_what_a_quiz_will_accept_for_each_side():
    too_long = "a (b) " * 7 + "c"
    entries = [["big, large", "grand(e)"], ["Yes, please", "Oui, merci"], ["sun", ""], [too_long, "x"], ["a / an"]]
    assert (await post(Device(), "/check", entries=entries)).json()["accepted"] == [
        [["big, large", "big", "large"], ["grand(e)", "grand", "grande"]],
        [["Yes, please"], ["Oui, merci"]],
        [["sun"], [""]],
        [[too_long], ["x"]],
        [],
    ]


async def test_a_save_that_is_sent_twice_is_made_once():
    made = await save(Device(), token="a" * 32)
    assert await save(Device(), token="a" * 32) == made
    others = [
        await save(Device(), **more) for more in ({"token": "a" * 32, "name": "Sea"}, {"token": "b" * 32}, {}, {})
    ]
    assert len({each["id"] for each in (made, *others)}) == 5
    assert (await post(Device(), **SKY, token="guessable")).status_code == 400
    for _ in range(2):
        edited = await post(Device(), f"/{made['id']}", **SKY | made | {"name": " Night "})
        assert edited.json() == made | {"version": 2}


async def test_an_invalid_deck_is_refused_with_its_row_and_word():
    twice = SKY | {"entries": [*ENTRIES, ["moon", "lunar"]]}
    problem = {"code": "repeated", "row": 7, "word": "moon", "text": "Row 7, “moon”: this is there twice."}
    assert (await post(Device(), "/check", **twice)).json()["problems"] == [problem]
    refused = await post(Device(), **twice)
    assert (refused.status_code, refused.json()) == (400, {"error": problem["text"], "problems": [problem]})
    assert not await SavedDeck.objects.aexists()


@pytest.mark.parametrize("path", ["", "/check"])
async def test_a_draft_of_up_to_a_thousand_entries_is_checked_and_a_longer_one_is_refused_unchecked(path):
    entries = [[f"word {number}"] for number in range(1001)]
    checked = await post(Device(), path, name="Long", entries=entries[:1000])
    assert [problem["code"] for problem in checked.json()["problems"]] == ["too_many"]
    refused = await post(Device(), path, name="Long", entries=entries)
    assert (refused.status_code, list(refused.json())) == (400, ["error"])


@pytest.mark.parametrize("body", [b"", b"[]", b'{"entries": [[1]]}', b'{"entries": [["\xff"]]}', b'{"entries": [[]]}'])
async def test_a_malformed_body_gets_an_error(body):
    response = await Device().post("/api/decks", body, "application/json")
    assert response.status_code == 400
    assert response.json()["error"]


async def test_another_site_cannot_post():
    assert (await post(AsyncClient(enforce_csrf_checks=True), **SKY)).status_code == 403


async def test_an_account_lists_what_it_saved_or_claimed_and_takes_it_along_when_deleted():
    ana, ben = await signed_up("Ana"), await signed_up("Ben")
    as_guest, other, logged_in = await save(Device()), await save(Device()), await save(ana, name="Night")
    claim = f"/{as_guest['id']}/claim"
    for device, key, status in ((Device(), as_guest["key"], 403), (ben, other["key"], 403)):
        assert (await post(device, claim, key=key)).status_code == status
    for device, status in ((ana, 200), (ana, 200), (ben, 200)):
        assert (await post(device, claim, key=as_guest["key"])).status_code == status
    assert [(each["name"], each["key"]) for each in await own(ana)] == [
        ("Night", logged_in["key"]),
        ("Sky", as_guest["key"]),
    ]
    assert ([each["name"] for each in await own(ben)], await own(Device())) == (["Sky"], [])
    assert "Your decks are deleted too" in await ana.read("delete")
    await ana.send("delete", password=PASSWORD)
    assert [row.id async for row in SavedDeck.objects.all()] == [other["id"]]


async def test_limits_by_address_by_account_and_in_all(settings, monkeypatch):
    async def refusal(device):
        response = await post(device, **SKY)
        assert response.status_code == 429
        return response.json()["error"]

    settings.CONFIG = settings.CONFIG.model_copy(update={"max_decks": 5, "max_decks_per_address": 3})
    monkeypatch.setattr(saved, "DECKS_PER_ADDRESS_A_DAY", 2)
    monkeypatch.setattr(saved, "DECKS_PER_PERSON", 1)
    school, ana = Device("192.0.2.1"), await signed_up()
    await save(school)
    await save(school)
    assert "your network today" in await refusal(school)
    await SavedDeck.objects.aupdate(created_at=timezone.now() - timedelta(hours=25))
    await save(school)
    assert "your network. Delete" in await refusal(school)
    await save(ana)
    assert "You can have" in await refusal(ana)
    settings.GOFISH_POLICY = replace(settings.GOFISH_POLICY, address_limits=False)
    await save(school)
    assert "no room" in await refusal(Device("192.0.2.2"))


async def test_a_deck_of_no_account_goes_once_nobody_has_used_it_for_two_years():
    _, opened, played = [await save(Device()) for _ in range(3)]
    owned = await save(await signed_up())
    await SavedDeck.objects.aupdate(used_on=timezone.localdate() - timedelta(days=731))
    await Device().get(f"/api/decks/{opened['id']}")
    await find(played["id"])
    new = await save(Device())
    await housekeeping.run_once()
    assert {row.id async for row in SavedDeck.objects.all()} == {each["id"] for each in (opened, played, owned, new)}


async def test_the_starter_decks_are_listed_and_valid():
    listed = (await Device().get("/api/decks")).json()["starters"]
    assert {"numbers", "colours", "animals", "times-tables", "happy-families"} <= {each["id"] for each in listed}
    for language in "ar", "de", "es", "fr", "ja", "pt-BR", "zh-CN":
        there = (await Device().get("/api/decks", headers={"Accept-Language": language})).json()["starters"]
        own = [f"animal-pictures-{language[:2]}", f"happy-families-{language[:2]}"]
        assert [each["id"] for each in there] == own + [each["id"] for each in listed if each["id"][-3] != "-"]
        listed += there[:2]
    for each in listed:
        deck = starters.by_id()[each["id"]]
        assert (decks.cleaned(deck), decks.problems(deck), each["ranks"]) == (deck, [], 13)
        assert (await Device().get(f"/api/decks/{deck.id}")).json()["starter"]


async def test_admin_finds_a_deck_by_its_link_or_a_word_and_deletes_it_but_never_learns_its_key():
    made = await save(Device(), entries=[*ENTRIES, ["<b>", "Ñandú"]])
    other, admin, path = await save(Device()), await staff(), "/admin/lobby/saveddeck/"
    for search in (f"https://example.org/decks/{made['id']}", "ñandú"):
        found = (await admin.get(path, {"q": search})).text
        assert (f"{made['id']}/change" in found, other["id"] in found) == (True, False)
    page = (await admin.get(f"{path}{made['id']}/change/")).text
    assert "&lt;b&gt; | Ñandú" in page
    assert made["key"] not in page
    assert (await admin.get(path, {"key__startswith": "a"})).status_code == 400
    await admin.post(f"{path}{made['id']}/delete/", {"post": "yes"})
    assert await find(made["id"]) is None


async def test_an_edit_that_sends_only_entries_keeps_ids_forms_and_sentences():
    details = [{"cells": [{"text": "🌞 sun", "hide_word": True}, {"text": "sool", "form": "el sool"}]}]
    sentences = [None, {"question": "¿Tienes {}?", "yes": "", "no": ""}]
    made = await save(Device(), entries=[["🌞 sun", "sool"], *ENTRIES[1:]], details=details, sentences=sentences)
    path = f"/api/decks/{made['id']}"
    before = (await Device().get(path)).json()
    edit = SKY | {"entries": [["🌞 sun", "sol"], *ENTRIES[1:]], "key": made["key"], "version": 1}
    for _retry in range(2):
        assert (await post(Device(), f"/{made['id']}", **edit)).json() == made | {"version": 2}
    after = (await Device().get(path)).json()
    assert [entry["id"] for entry in after["details"]] == [entry["id"] for entry in before["details"]]
    assert after["details"][0]["cells"] == [details[0]["cells"][0], {"text": "sol", "form": "el sol"}]
    assert after["sentences"] == sentences

    await post(Device(), f"/{made['id']}", **edit | {"details": [], "sentences": [], "version": 2})
    bare = (await Device().get(path)).json()
    assert bare["details"][0] == {"id": before["details"][0]["id"], "cells": [{"text": "🌞 sun"}, {"text": "sol"}]}
    assert bare["sentences"] == []
