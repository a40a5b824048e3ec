"""Tells a page where a player has seats. A Hello would too, but would tell the room that the player is back."""

import asyncio

import msgspec
from django.http import HttpRequest

from lobby.core import messages
from lobby.people import logins
from lobby.people.identity import login_token
from lobby.protocol import views
from lobby.realtime.bus.gateway import Gateway, Unavailable


async def of_login(request: HttpRequest) -> dict[str, object] | None:
    """What js/people/account.js needs to play as the logged-in account, even on a device that is new to it."""
    if (login := logins.of(request)) is None:
        return None
    account = login.account
    try:
        seats = await of_player(account.player)
    except Unavailable:
        seats = []
    return {"id": account.player, "token": login_token(login), "name": account.name, "seats": seats}


async def of_player(player: str) -> list[dict[str, object]]:
    """Raises `Unavailable` if the worker doesn't answer."""
    seats = await Gateway.current.call(messages.FindSeats(player), list[messages.OwnSeat])
    finished = await asyncio.gather(*map(_is_finished, seats))
    return [msgspec.structs.asdict(seat) | {"finished": over} for seat, over in zip(seats, finished, strict=True)]


async def _is_finished(seat: messages.OwnSeat) -> bool:
    """Whether the game there is over and nobody has stayed, so that the room is only waiting to be closed."""
    if seat.kept or seat.left or seat.in_use:
        return False
    rooms = await Gateway.current.call(messages.InspectRooms([seat.code]), list[views.Room])
    return all(room.game and not any(each.kind == "human" and each.present for each in room.seats) for room in rooms)
