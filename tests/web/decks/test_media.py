"""Uploading, serving and saving pictures and sounds, and deck files."""

import json
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from asgiref.sync import sync_to_async
from django.core.management import call_command
from PIL import Image

from lobby.core.rate_limit import Rate, RateLimiter
from lobby.decks import child_process, saved
from lobby.decks.media import deck_files, deletion, encoder, limits, store
from lobby.decks.media.limits import MIB
from lobby.models import Media, MediaContent, Person
from lobby.protocol import decks
from lobby.web.decks import download
from tests.people.in_process import Device, browser
from tests.support import media
from tests.support.media import picture, sound, upload
from tests.support.word_decks import PICTURE, SOUND, WITH_MEDIA

pytestmark = pytest.mark.usefixtures("connect")
PHOTO = media.saved(Image.effect_mandelbrot((90, 60), (-2, -1, 1, 1), 50).convert("RGB"))
stored = sync_to_async(media.row)


@pytest.fixture
def in_this_process(monkeypatch):
    """Encodes without starting a program, which takes far longer."""
    run = child_process.run

    def run_here(module, request):
        if module != encoder.__name__:
            return run(module, request)
        return encoder.respond(request)

    monkeypatch.setattr(child_process, "run", run_here)


@pytest.fixture
def configure(settings):
    return lambda **changes: setattr(settings, "CONFIG", settings.CONFIG.model_copy(update=changes))


async def added(data, device=None):
    response = await upload(device or Device(), data)
    assert response.status_code == 200, response.text
    return response.json()["id"]


async def refusal(data, device=None, path="/api/media"):
    response = await upload(device or Device(), data, path)
    return response.status_code, response.json().get("code")


async def save(deck):
    return await Device().post("/api/decks", deck, "application/json")


async def test_a_picture_and_a_sound_are_stored_by_digest_and_a_bad_file_is_not():
    for data, content_type in ((PHOTO, "image/webp"), (sound(), "audio/mpeg")):
        answer = (await upload(Device(), data)).json()
        served = await Device().get(answer["url"], headers={"Accept-Encoding": "gzip"})
        assert (served["Content-Type"], store.digest(served.content)) == (content_type, answer["id"][:32])
        assert await added(data) == await added(served.content) == answer["id"]
    assert await refusal(PHOTO[:-99]) == (400, "damaged")
    assert await refusal(b"") == (400, "no_file")
    assert await refusal(bytes(limits.MAX_PICTURE_BYTES + 1)) == (413, "picture_too_large")
    assert await Media.objects.acount() == 2


async def test_a_file_is_served_in_ranges_and_only_to_our_own_pages():
    await stored(SOUND, b"0123456789")

    async def get(**headers):
        return await Device().get(f"/media/{SOUND}", headers=headers)

    whole = await get(sec_fetch_site="same-origin")
    assert (whole["Cross-Origin-Resource-Policy"], whole["X-Content-Type-Options"]) == ("same-origin", "nosniff")
    assert "max-age=31536000" in whole["Cache-Control"]
    assert [(await get(sec_fetch_site=site)).status_code for site in ("cross-site", "same-site")] == [403, 403]
    for wanted, expected in {
        "0-1": (206, "bytes 0-1/10", b"01"),
        "8-": (206, "bytes 8-9/10", b"89"),
        "8-99": (206, "bytes 8-9/10", b"89"),
        "-3": (206, "bytes 7-9/10", b"789"),
        "0-1,4-5": (200, None, b"0123456789"),
    }.items():
        part = await get(range=f"bytes={wanted}")
        assert (part.status_code, part.get("Content-Range"), part.content) == expected
    assert (await get(range="bytes=10-")).status_code == 416
    missing = await Device().get(f"/media/{PICTURE}")
    assert (missing.status_code, missing["Cache-Control"]) == (404, "no-store")


@pytest.mark.usefixtures("in_this_process")
async def test_a_person_an_address_and_the_server_each_have_only_so_much_room(configure):
    one = store.LEAST_BYTES / MIB
    configure(max_media_mb_per_person=one, max_media_mb_per_address=2 * one, max_media_mb=3 * one)
    ana, ben = await browser("192.0.2.1"), await browser("192.0.2.1")
    first = await added(picture("red"), ana)
    assert await refusal(picture("blue"), ana) == (429, "person_full")
    await added(picture("blue"), ben)
    assert await refusal(picture("green"), Device("192.0.2.1")) == (429, "address_full")
    await added(picture("green"), Device("192.0.2.2"))
    assert await refusal(picture("white"), Device("192.0.2.3")) == (429, "server_full")
    assert await added(picture("red"), ana) == first
    assert await Person.objects.acount() == 2

    configure(uploads=False)
    assert await refusal(picture("red")) == (403, "uploads_off")
    assert (await ana.site())["uploads"] is False
    assert (await ana.get(f"/media/{first}")).status_code == 200


@pytest.mark.usefixtures("in_this_process")
async def test_a_removed_file_does_not_come_back():
    media_id = await added(PHOTO)
    served = (await Device().get(f"/media/{media_id}")).content
    await sync_to_async(deletion.remove)(media_id)
    for again in (PHOTO, served, PHOTO + b"a different file of the same picture"):
        assert await refusal(again) == (403, "removed")
    assert not await MediaContent.objects.aexists()


async def test_a_deck_is_saved_only_with_files_that_are_here_and_would_fit_in_a_deck_file():
    await stored(PICTURE, size=limits.MAX_DECK_BYTES)
    answer = (await save(WITH_MEDIA)).json()
    assert answer["error"] == "Row 1, “perro”: its picture or sound isn't on this server. Add it again."
    await stored(SOUND)
    assert [each["code"] for each in (await save(WITH_MEDIA)).json()["problems"]] == ["too_much_media"]


def test_the_largest_deck_fits_in_a_file(monkeypatch):
    entries, cells = decks.ENTRY_COUNTS[-1], max(decks.KINDS)
    assert entries * 4 * limits.MAX_STORED_BYTES <= limits.MAX_DECK_BYTES
    details = tuple(
        decks.Entry(
            "a" * 12, tuple(decks.Cell('"' * 16, f"{n:032x}.webp", f"{n:032x}.mp3", '"' * 16, True) for n in row)
        )
        for row in (range(first, first + cells) for first in range(0, entries * cells, cells))
    )
    deck = decks.WordDeck("Largest", ("en",), tuple(entry.words for entry in details), "", details)
    rows = [Media(id=each, source="f" * 32, size=0, used_on="2030-01-01") for each in deck_files.in_decks.ids(deck)]
    MediaContent.objects.bulk_create(MediaContent(media=each, data=b"") for each in Media.objects.bulk_create(rows))
    file = deck_files.write(deck)
    unpacked = ZipFile(BytesIO(file)).getinfo(deck_files.MANIFEST).file_size
    assert max(len(file), unpacked) <= limits.MAX_DECK_FILE_BYTES - limits.MAX_DECK_BYTES


async def downloaded(deck):
    """Saves it. Returns its file, and the deck as an import should give it."""
    deck_id = (await save(deck)).json()["id"]
    response = await Device().get(f"/decks/{deck_id}/download")
    assert response["Content-Disposition"] == 'attachment; filename="gofish-pictures.gofish"'
    whole = (await Device().get(f"/api/decks/{deck_id}")).json()
    return response.content, {key: whole[key] for key in decks.WordDeck.__struct_fields__} | {"id": ""}


async def imported(file):
    response = await upload(Device(), file, "/api/decks/import")
    assert response.status_code == 200, response.text
    return response.json()


@pytest.fixture
async def original(connect, in_this_process):
    text = json.dumps(WITH_MEDIA).replace(PICTURE, await added(PHOTO)).replace(SOUND, await added(sound(0.3)))
    return await downloaded(json.loads(text))


async def test_a_deck_goes_to_another_server_and_comes_back_as_it_was(original):
    file, deck = original
    assert await imported(file) == deck
    first_server = [(each, await MediaContent.objects.aget(pk=each.pk)) async for each in Media.objects.all()]

    await Media.objects.all().adelete()
    there = await imported(file)
    assert await imported(file) == there != deck
    ids = {each.source: each.id async for each in Media.objects.all()}
    text = json.dumps(deck)
    for each, _ in first_server:
        text = text.replace(each.id, ids.pop(each.id[:32]))
    assert (json.loads(text), ids) == (there, {})
    back, _ = await downloaded(there)

    await Media.objects.all().adelete()
    for rows in first_server:
        for each in rows:
            await each.asave()
    assert await imported(back) == deck
    assert await Media.objects.acount() == 2

    await sync_to_async(deletion.remove)(deck["details"][0]["cells"][0]["picture"])
    assert (await imported(back))["details"][0]["cells"][0] == {"text": "dog"}


async def test_a_deck_files_contents_are_not_trusted(original, configure):
    file, deck = original
    members = {name: ZipFile(BytesIO(file)).read(name) for name in ZipFile(BytesIO(file)).namelist()}
    manifest, name = json.loads(members[deck_files.MANIFEST]), f"media/{deck['details'][0]['cells'][0]['picture']}"

    def changed(changes):
        with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for member, content in (members | changes).items():
                archive.writestr(member, json.dumps(content) if isinstance(content, dict) else content)
        return data.getvalue()

    await Media.objects.all().adelete()
    for data, code in (
        (PHOTO, "not_a_deck_file"),
        (file[: len(file) // 2], "damaged_deck_file"),
        (changed({name: b""}), "damaged_deck_file"),
        (changed({name: b"<svg onload='alert(1)'/>"}), "damaged_deck_file"),
        (changed({name: bytes(limits.MAX_DECK_FILE_BYTES)}), "deck_file_too_large"),
        (changed({deck_files.MANIFEST: {"format": 2}}), "later_deck_file"),
        (changed({deck_files.MANIFEST: manifest | {"deck": deck | {"entries": []}}}), "damaged_deck_file"),
    ):
        assert (await refusal(data, path="/api/decks/import"))[1] == code
    configure(max_media_mb=0)
    assert await refusal(file, path="/api/decks/import") == (429, "server_full")
    configure(max_media_mb=1, uploads=False)
    assert await refusal(file, path="/api/decks/import") == (403, "uploads_off")
    assert not await Media.objects.aexists()
    configure(uploads=True)
    assert await refusal(changed({name: sound(0.1)}), path="/api/decks/import") == (400, "damaged_deck_file")


async def test_the_command_reads_a_deck_file_and_the_list_reader_says_what_it_was_given(original, tmp_path):
    file, deck = original
    (path := tmp_path / "deck").write_bytes(file)
    await sync_to_async(call_command)("deck", path, "--rows=2-7", stdout=(link := StringIO()), stderr=StringIO())
    copy = await sync_to_async(saved.find)(link.getvalue())
    found = (await Device().get(f"/api/decks/{copy.id}")).json()
    assert (found["details"], found["sentences"]) == (deck["details"][1:7], deck["sentences"])
    for data, words in ((file, "This is a deck file"), (PHOTO, "then add their pictures")):
        assert words in (await upload(Device(), data, "/api/decks/read")).json()["error"]


async def test_an_address_can_download_only_so_much(original, monkeypatch):
    monkeypatch.setattr(download, "_by_address", RateLimiter(Rate(burst=1, per_second=0)))
    path = f"/decks/{(await save(original[1])).json()['id']}/download"
    answers = [await Device(address).get(path) for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2")]
    assert [answer.status_code for answer in answers] == [200, 429, 200]
