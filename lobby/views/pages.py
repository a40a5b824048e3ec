"""The pages that a player opens. They only read: a room is changed through the socket."""

import re
from http import HTTPStatus

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.i18n import set_language

from lobby.accounts import logins
from lobby.accounts.client_address import address_key
from lobby.accounts.identity import login_token
from lobby.bus.gateway import Gateway, Unavailable
from lobby.core import messages
from lobby.core.room.names import CODE_LENGTH
from lobby.models import Account
from lobby.protocol.text import read_code
from lobby.protocol.views import Listing
from lobby.views import assets

_INVITE = re.compile(r"/r/([^/?#]*)", re.IGNORECASE)


async def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", {"rooms": await _listed_rooms(), "account": await _account(request)})


@never_cache
async def open_rooms(request: HttpRequest) -> HttpResponse:
    """The home page's list alone, which it fetches to stay current."""
    return render(request, "parts/open_rooms.html", {"rooms": await _listed_rooms()})


async def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "how_to_play.html")


async def join(request: HttpRequest) -> HttpResponse:
    """Takes a code as it was typed, or a whole invite link pasted in its place."""
    typed = request.GET.get("code", "")
    invite = _INVITE.search(typed)
    code = read_code(invite[1] if invite else typed.partition("/")[0])
    if len(code) == CODE_LENGTH and code.isascii() and code.isalnum():
        return redirect("room", code)
    return _no_room(request, typed)


@never_cache
async def new_room(request: HttpRequest) -> HttpResponse:
    """A room's page before it has a code. Its script finds what to create in the tab's storage."""
    return render(request, "room.html", {"account": await _account(request)})


@never_cache
async def room(request: HttpRequest, code: str, *, big_screen: bool = False) -> HttpResponse:
    address = address_key(request.META.get("REMOTE_ADDR", ""))
    account = None if big_screen else await _account(request)
    context = {"code": read_code(code), "big_screen": big_screen, "account": account}
    # When the room can't be looked up the page is served all the same: whoever has a seat needs only the socket.
    try:
        found = await Gateway.current.call(messages.FindRoom(code, address), messages.Found)
    except Unavailable:
        return render(request, "room.html", context, status=HTTPStatus.SERVICE_UNAVAILABLE)
    if found.refusal == "room_not_found":
        return _no_room(request, read_code(code))
    status = HTTPStatus.OK if found.room else HTTPStatus.TOO_MANY_REQUESTS
    response = render(request, "room.html", context | {"listing": found.room, "refusal": found.refusal}, status=status)
    if found.room:
        response["Room-Phase"] = "playing" if found.room.playing else "waiting"  # For js/net/http-queries.js.
    return response


def language(request: HttpRequest) -> HttpResponse:
    """Django's view goes back to the page that sent the form or, if the browser names none, to the host's root."""
    response = set_language(request)
    if response.get("Location") == "/":
        response["Location"] = reverse("home")
    return response


async def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": assets.url("img/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        {"src": assets.url("img/icon.png"), "sizes": "512x512", "type": "image/png", "purpose": "any maskable"},
    ]
    content = {
        "name": gettext("Go Fish"),
        "lang": get_language(),
        "start_url": reverse("home"),
        "scope": reverse("home"),
        "display": "standalone",
        "background_color": "#f7f1e3",
        "theme_color": "#0d4f5c",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


async def find_seat(account: Account) -> messages.OwnSeat | None:
    """Where the account is sitting. A Hello would find that too, but would tell the room that the player is back."""
    try:
        found = await Gateway.current.call(messages.FindSeats(account.player), list[messages.OwnSeat])
    except Unavailable:
        return None
    return found[0] if found else None


async def _account(request: HttpRequest) -> dict[str, object] | None:
    """What the page's script needs to play as the logged-in account, even on a device that is new to it."""
    if (login := logins.of(request)) is None:
        return None
    seat = await find_seat(login.account)
    return {"token": login_token(login), "name": login.account.name, "seat": msgspec.to_builtins(seat)}


async def _listed_rooms() -> list[Listing] | None:
    try:
        return await Gateway.current.call(messages.ListRooms(), list[Listing])
    except Unavailable:
        return None


def _no_room(request: HttpRequest, typed: str) -> HttpResponse:
    return render(request, "no_room.html", {"typed": typed}, status=HTTPStatus.NOT_FOUND)
