"""The pages and the deck API of a server on which guests create nothing."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from lobby.models import SavedDeck
from tests.people.in_process import browser, signed_up, words
from tests.realtime.conftest import connect
from tests.web.decks.test_api import SKY, post, save

__all__ = ["connect"]
pytestmark = pytest.mark.usefixtures("connect")


async def test_only_an_account_saves_a_deck_and_a_guest_can_still_use_or_delete_an_earlier_one(settings):
    guest, teacher = await browser(), await signed_up()
    earlier = await save(guest)
    assert 'id="open-rooms"' in (await guest.get("/")).text
    settings.GOFISH_POLICY = replace(settings.GOFISH_POLICY, guests_can_create=False, listed_rooms=False)

    for refused in (await post(guest, **SKY), await post(guest, f"/{earlier['id']}", key=earlier["key"], **SKY)):
        assert (refused.status_code, "with an account" in refused.json()["error"]) == (403, True)
    upload = await guest.post("/api/media", {"file": SimpleUploadedFile("dog.png", b"not read")})
    assert (upload.status_code, upload.json()["code"]) == (403, "account_needed")
    for page in ("/decks/new", f"/decks/{earlier['id']}/edit"):
        assert "only someone with an account" in words(await guest.get(page))
        assert "only someone with an account" not in words(await teacher.get(page))
    assert ["/decks/new" in (await each.get("/decks")).text for each in (guest, teacher)] == [False, True]
    assert 'id="open-rooms"' not in (await guest.get("/")).text

    made = await save(teacher)
    assert (await guest.get(f"/api/decks/{made['id']}")).status_code == 200
    assert (await post(guest, f"/{earlier['id']}/delete", key=earlier["key"])).status_code == 200
    assert [row.id async for row in SavedDeck.objects.all()] == [made["id"]]
