"""The pages that a player opens. They only read: a room is changed through the socket."""

import asyncio
import re
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import never_cache
from django.views.i18n import set_language

from lobby.classes import codes
from lobby.core import messages
from lobby.core.room.names import CODE_LENGTH
from lobby.people import visitors
from lobby.people.client_address import address_key
from lobby.protocol.refusals import Code
from lobby.protocol.text import read_code
from lobby.protocol.tournament_views import TournamentListing
from lobby.protocol.views import Listing
from lobby.realtime.bus.gateway import Gateway, Unavailable
from lobby.web import assets
from lobby.web.people import doors

_INVITE = re.compile(r"/r/([^/?#]*)", re.IGNORECASE)
_CODE = re.compile(rf"\W*([0-9a-z]{{{CODE_LENGTH}}})(?![\w:])")
"""A code, with the punctuation or the tracking parameters that pasting may have put round it."""


async def home(request: HttpRequest) -> HttpResponse:
    return render(
        request, "home.html", {"listing": settings.GOFISH_POLICY.listed_rooms, "rooms": await _listed_rooms()}
    )


@never_cache
async def open_rooms(request: HttpRequest) -> HttpResponse:
    """The home page's list alone, which it fetches to stay current."""
    return render(request, "parts/open_rooms.html", {"rooms": await _listed_rooms()})


async def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "how_to_play.html")


async def join(request: HttpRequest) -> HttpResponse:
    """Takes a code as it was typed, or a whole invite link pasted in its place."""
    typed = request.GET.get("code", "")
    if card := codes.read(typed):  # The home page's script posts these, so that they are in no log.
        return redirect(f"{reverse('pupil')}#{card}")
    invite = _INVITE.search(typed)
    if code := _CODE.match(read_code(invite[1] if invite else typed)):
        return redirect("room", code[1])
    return _no_room(request, typed)


async def without_punctuation(request: HttpRequest, code: str) -> HttpResponse:
    """For a link that ended a sentence, and took its full stop along."""
    return redirect("big_screen" if "/tv" in request.path.rpartition(code)[2] else "room", code)


@never_cache
async def new_room(request: HttpRequest) -> HttpResponse:
    """A room's page before it has a code. Its script finds what to create in the tab's storage."""
    return render(request, "room.html", {"door": await doors.at(request, "")})


@never_cache
async def room(request: HttpRequest, code: str, *, big_screen: bool = False) -> HttpResponse:
    if (pasted := _CODE.match(read_code(code))) and pasted[1] != read_code(code):
        return redirect("big_screen" if big_screen else "room", pasted[1])
    address = address_key(request.META.get("REMOTE_ADDR", ""))
    door, found = await asyncio.gather(
        asyncio.sleep(0) if big_screen else doors.at(request, read_code(code)), _find(code, address)
    )
    context = {"code": read_code(code), "big_screen": big_screen, "door": door}
    # When the code can't be looked up a page is served all the same: whoever has a seat needs only the socket.
    as_tournament = {"role": "watcher" if big_screen else "entrant"}
    if "tournament" in request.GET:
        context |= as_tournament
    if found is None:
        return render(request, "room.html", context, status=HTTPStatus.SERVICE_UNAVAILABLE)
    if found.refusal == "room_not_found":
        return _no_room(request, read_code(code))
    if found.tournament:
        listed = {"tournament": found.tournament, "refusal": _refusal_for_entrant(found.tournament)}
        if found.tournament.school_class and not big_screen:
            context["pupils"] = _pupils_in(request, found.tournament.school_class)
        return render(request, "room.html", context | as_tournament | listed)
    if found.room and "tournament" in request.GET:
        return redirect(request.path)
    refusal = _refusal_for_newcomer(found.room) if found.room else found.refusal
    status = HTTPStatus.OK if found.room else HTTPStatus.TOO_MANY_REQUESTS
    return render(request, "room.html", context | {"listing": found.room, "refusal": refusal}, status=status)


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


async def _find(code: str, address: str) -> messages.Found | None:
    try:
        return await Gateway.current.call(messages.FindRoom(code, address), messages.Found)
    except Unavailable:
        return None


async def _listed_rooms() -> list[Listing] | None:
    try:
        return await Gateway.current.call(messages.ListRooms(), list[Listing])
    except Unavailable:
        return None


def _refusal_for_newcomer(room: Listing) -> Code | None:
    """So that the join screen can say it before taking a name."""
    if room.locked:
        return "room_locked"
    return "room_full" if room.player_count >= room.max_players and not room.playing else None


def _refusal_for_entrant(tournament: TournamentListing) -> Code | None:
    if tournament.phase == "finished":
        return "tournament_over"
    return "room_locked" if tournament.locked else None


def _pupils_in(request: HttpRequest, school_class: str) -> list[str]:
    return [str(each.pk) for each in visitors.of(request).pupils if each.school_class_id == school_class]


def _no_room(request: HttpRequest, typed: str) -> HttpResponse:
    return render(request, "no_room.html", {"typed": typed}, status=HTTPStatus.NOT_FOUND)
