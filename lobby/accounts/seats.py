"""Where an account is sitting, for the pages of a device that has never been there."""

import logging
from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest

from lobby.accounts import logins
from lobby.accounts.identity import Credential, consult
from lobby.core.facts import Mismatch
from lobby.core.room import Person
from lobby.core.seating import seat_kept_for
from lobby.journal import formats
from lobby.journal.batch import StoreFailed
from lobby.models import Account
from lobby.store import rows

log = logging.getLogger(__name__)


class Seat(NamedTuple):
    code: str
    name: str
    avatar: str
    left: bool
    """A stand-in is playing their cards, and they may take them back."""
    in_use: bool
    """They are dealt in, or are there on some device."""


async def note(credential: Credential | None, room: str | None) -> None:
    """Called before a socket is shown a room, so whoever has seen their seat can find it again."""
    if room and credential and credential.kind == "login":
        elsewhere = Account.objects.filter(id=credential.person.account or 0).exclude(last_room=room)
        try:
            await consult(lambda: elsewhere.exists() and elsewhere.update(last_room=room))
        except StoreFailed as error:
            log.error("can't note an account's room", extra={"reason": str(error)})


async def for_the_page(request: HttpRequest) -> dict[str, object] | None:
    """What `account.js` reads."""
    login = logins.of(request)
    if login is None:
        return None
    seat = await find(login.account)
    return {"token": logins.token(login), "name": login.account.name, "seat": seat and seat._asdict()}


async def find(account: Account) -> Seat | None:
    """From the journal of the last room that it entered. Saying Hello would tell the table that it is back."""
    with suppress(StoreFailed, Mismatch):
        return await consult(lambda: _find(account)) if account.last_room else None
    return None


def _find(account: Account) -> Seat | None:
    stored = rows.load_room(account.last_room)
    if stored is None:
        return None
    room = formats.rebuild(stored)
    if member := room.people.get(account.player):
        in_use = member.present or (room.running is not None and member.seat is not None)
        return Seat(room.code, member.name, member.avatar, left=False, in_use=in_use)
    if member := seat_kept_for(room, Person(account.player)):
        return Seat(room.code, member.name, member.avatar, left=True, in_use=False)
    return None
