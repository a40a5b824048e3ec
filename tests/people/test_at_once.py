"""Requests that overlap, so that each has read who uses the device before the other has changed it."""

import asyncio

import pytest
from asgiref.sync import sync_to_async

from lobby import models
from lobby.people import persons, registration, results, visitors
from lobby.people.results import Record, Total
from tests.people.in_process import browser, signed_up
from tests.people.test_devices import earlier_guest, hand_over
from tests.support.web import PASSWORD


async def at_once(*requests):
    """All of them read their visitor, and then their views run one after another."""
    read, all_have_read = visitors.read, asyncio.Barrier(len(requests))
    turn = asyncio.Lock()

    async def read_and_wait(*arguments):
        await read(*arguments)
        await all_have_read.wait()
        await turn.acquire()

    async def finish(request):
        try:
            return await request
        finally:
            turn.release()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(visitors, "read", read_and_wait)
        return await asyncio.gather(*map(finish, requests))


async def test_two_tabs_that_hand_over_one_browsers_storage_make_one_guest(connect):
    device, stored = await browser(), {"nickname": "Ana", "record": {"totals": {"easy": {"games": 3, "wins": 1}}}}
    await at_once(hand_over(device, **stored), hand_over(device, **stored))
    own = await device.own()
    assert [each["name"] for each in own["people"]] == ["Ana"]
    assert own["record"]["totals"] == {"easy": {"games": 3, "wins": 1}}


async def test_two_tabs_that_continue_as_one_seat_are_one_person(connect):
    ana, tablet = await earlier_guest(connect, "Ana", "CreateLobby"), await browser()
    answers = await at_once(*(tablet.remember(ana.token, ana.room["code"]) for _ in range(2)))
    (person,) = (await tablet.own())["people"]
    assert [each["person"] for each in answers] == [person["id"]] * 2


async def guest_with_games(games):
    await hand_over(device := await browser(), record={"totals": {"easy": {"games": games}}})
    return await models.Person.objects.aget(pk=(await device.own())["people"][0]["id"])


async def test_two_merges_into_one_account_keep_both_records(connect):
    await signed_up()
    copies = [await models.Person.objects.aget() for _ in range(2)]
    for games, into in zip((3, 4), copies, strict=True):
        await sync_to_async(persons.merge)(await guest_with_games(games), into, ())
    assert results.earlier(await models.Person.objects.aget()) == Record({"easy": Total(7)})


async def test_signing_up_keeps_what_changed_while_the_password_was_hashed(connect):
    guest = await guest_with_games(3)
    await sync_to_async(results.add_earlier)(await models.Person.objects.aget(), Record({"easy": Total(4)}))
    await sync_to_async(registration.sign_up)("Ana", PASSWORD, "", guest)
    assert results.earlier(await models.Person.objects.aget()) == Record({"easy": Total(7)})
