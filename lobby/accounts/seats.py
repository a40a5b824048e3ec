"""Where an account is sitting, for the pages of a device that has never been there."""

import msgspec
from django.http import HttpRequest

from lobby.accounts import logins
from lobby.bus.gateway import Gateway, Unavailable
from lobby.core.messages import FindSeats, OwnSeat
from lobby.models import Account


async def for_the_page(request: HttpRequest) -> dict[str, object] | None:
    """What `js/state/account.js` reads."""
    login = logins.of(request)
    if login is None:
        return None
    seat = await find(login.account)
    return {"token": logins.token(login), "name": login.account.name, "seat": msgspec.to_builtins(seat)}


async def find(account: Account) -> OwnSeat | None:
    """A question, since saying Hello would tell the table that it is back."""
    try:
        found = await Gateway.current.call(FindSeats(account.player), list[OwnSeat])
    except Unavailable:
        return None
    return found[0] if found else None
