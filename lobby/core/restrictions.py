"""What the operator has turned off for the whole server: listed rooms, free chat, and guests' own rooms.

A room's settings are changed to fit, so whatever reads them needs no other check. That is done after each change to a
room, and for every room and tournament at start-up, since the operator's settings may have changed.
"""

from typing import get_args

from msgspec import UNSET
from msgspec.structs import replace

from lobby.core.limits import Policy
from lobby.core.room import facts
from lobby.core.room.state import Person, Room
from lobby.core.room.transaction import Transaction
from lobby.protocol.commands import Configure
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import ChatMode, Settings
from lobby.protocol.tournament_views import Options

_STRICTNESS = get_args(ChatMode).index


def check_creator(policy: Policy, person: Person) -> None:
    if not policy.guests_can_create and person.account is None:
        raise Refused("account_needed")


def check_change(policy: Policy, command: Configure, *, has_an_account: bool) -> None:
    if command.listed is True and not policy.listed_rooms:
        raise Refused("listing_off")
    if command.chat is not UNSET and _STRICTNESS(command.chat) < _STRICTNESS(policy.chat):
        raise Refused("chat_limited")
    if command.locked is False and not (policy.guests_can_create or has_an_account):
        raise Refused("account_needed")


def restricted(policy: Policy, settings: Settings, *, has_an_account: bool = True) -> Settings:
    """A guest can still play the computer, in a room that lets nobody else in."""
    return replace(
        settings,
        listed=settings.listed and policy.listed_rooms,
        chat=max(settings.chat, policy.chat, key=_STRICTNESS),
        locked=settings.locked or not (policy.guests_can_create or has_an_account),
    )


def restricted_options(policy: Policy, options: Options, account: int | None) -> Options:
    return replace(options, settings=restricted(policy, options.settings, has_an_account=account is not None))


def knows_an_account(room: Room) -> bool:
    """One who has left counts, so a teacher can open a room and leave it to her class."""
    return any(each.person and each.person.account is not None for each in room.records)


def impose(tx: Transaction) -> None:
    room = tx.room
    settings = restricted(tx.policy, room.settings, has_an_account=knows_an_account(room))
    if settings != room.settings and not room.closed:
        screen_key = room.screen_key or (tx.secret() if settings.locked and not room.tournament else "")
        tx.record(facts.Configured(settings, room.implied, screen_key, room.keep_pending))
