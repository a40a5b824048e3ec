"""Asks the worker about a person's seats, for synchronous views. All but `find` may raise `Unavailable`."""

from asgiref.sync import async_to_sync

from lobby.core import messages
from lobby.core.room import state
from lobby.models import Person
from lobby.people import players
from lobby.realtime.bus.gateway import Gateway, Unavailable


def find(rooms: dict[str, str]) -> list[messages.OwnSeat]:
    """None are found if the worker doesn't answer."""
    try:
        return async_to_sync(Gateway.current.call)(messages.FindSeats(rooms), list[messages.OwnSeat]) if rooms else []
    except Unavailable:
        return []


def recognise(seats: list[tuple[str, str]]) -> list[messages.Standing]:
    """For each player id and code."""
    asked = messages.Recognise([(code, state.Person(player)) for player, code in seats])
    return async_to_sync(Gateway.current.call)(asked, list[messages.Standing]) if seats else []


def known(person: Person, also_in: set[str]) -> dict[str, str]:
    """By code, their player id in each room that has a record of them.

    An account's id from earlier releases has no code, so it is looked for in the rooms of `also_in`.
    """
    rooms = players.rooms_of(person).items()
    seats = [(player, each) for player, code in rooms for each in ([code] if code else also_in)]
    return {code: player for (player, code), standing in zip(seats, recognise(seats), strict=True) if standing.name}
