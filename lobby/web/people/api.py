"""What a page's script asks and tells about its tab's person, as JSON. A token is only ever in a body, so in no log."""

from collections.abc import Callable
from functools import wraps
from hmac import compare_digest
from http import HTTPStatus

import msgspec
from asgiref.sync import async_to_sync
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from lobby.core.room.names import CODE_LENGTH
from lobby.models import Contestant, Hold, Person, Tournament
from lobby.people import devices, identity, players, results, tokens, visitors
from lobby.people.tokens import Token
from lobby.protocol.settings import AVATARS
from lobby.protocol.text import clean_nickname, folded
from lobby.realtime.bus.gateway import Unavailable
from lobby.storage.sql.limits import LimitReached
from lobby.web.people import doors, seats

MAX_CLOSED_SHOWN = 5


class Failure(Exception):
    def __init__(self, status: HTTPStatus, text: str = "") -> None:
        self.status, self.text = status, text


def json_view(view: Callable[..., object]) -> Callable[..., HttpResponse]:
    """Sends what the view returns, or the error that it raises. A POST needs the device's cookie."""

    @sensitive_post_parameters()
    @wraps(view)
    def respond(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            if request.method == "POST" and not visitors.of(request).has_cookie:
                raise Failure(HTTPStatus.FORBIDDEN, gettext("This needs cookies, which your browser is blocking."))
            status, body = HTTPStatus.OK, view(request, **parts)
        except Failure as failure:
            status, body = failure.status, {"error": failure.text} if failure.text else {}
        except LimitReached as limit:
            status, body = HTTPStatus.TOO_MANY_REQUESTS, {"error": str(limit)}
        except (Unavailable, IntegrityError):  # The second is from two tabs storing one thing at once.
            status, body = HTTPStatus.SERVICE_UNAVAILABLE, {}
        response = HttpResponse(msgspec.json.encode(body), content_type="application/json", status=status)
        add_never_cache_headers(response)
        return response

    return respond


@json_view
def own(request: HttpRequest) -> object:
    """What the home page lists."""
    visitor, person = visitors.of(request), visitors.person_of(request)
    devices.note_seen(visitor.device)
    found = seats.find(players.left_on(visitor.device) | (players.rooms_of(person) if person else {}))
    tournaments = person.tournaments.all() if person else Tournament.objects.none()
    organised = tournaments.values("id", "code", "key", "name", "closed")
    return {
        "people": [doors.describe(visitor, each) for each in visitor.people],
        "seats": sorted(found, key=lambda seat: not seat.turn),
        "tournaments": [*organised.filter(closed=False), *organised.filter(closed=True)[:MAX_CLOSED_SHOWN]],
        "record": results.record(person, visitor.device),
    }


@require_POST
@json_view
def remember(request: HttpRequest) -> object:
    """A tab is in a room with this token, or organising with it. A newcomer's becomes a person here.

    The answer has the token that the tab should have now, which is null if it has lost its hold on that player.
    """
    visitor, posted = visitors.of(request), request.POST
    token, code = tokens.read(posted.get("token", "")), posted.get("code", "")
    if token is None or token.kind == "key" or not (len(code) == CODE_LENGTH and code.isascii() and code.isalnum()):
        raise Failure(HTTPStatus.BAD_REQUEST)
    devices.note_seen(visitor.device)
    current: Token | None
    if person := _person_behind(request, token, code):
        if "key" in posted:
            _add_organiser(person, code, posted["key"])
        elif not players.owner_of(token.player) and _has_been_in(token.player, code):
            players.add(person, token.player, code)
        _note_use(request, person)
        current = visitor.token(person, token.player)
        current = token if current[:2] == token[:2] else current
    else:
        current = token if not token.kind or identity.look_up(token) else None
    return {
        "token": current and current.signed(),
        "person": person and str(person.id),
        "people": [doors.describe(visitor, each) for each in visitor.people],
        "door": async_to_sync(doors.at)(request, "" if "key" in posted else code),
    }


def _person_behind(request: HttpRequest, token: Token, code: str) -> Person | None:
    """Only ever someone whom this device holds, or someone new. So a token can't put its person on another device."""
    visitor = visitors.of(request)
    if not token.kind:
        _continue_as(request, token.player, code)
    if owner := players.owner_of(token.player):
        return visitor.find(owner)
    if token.kind == "hold" and not (Hold.objects.filter(pk=token.id) or Person.objects.filter(pk=token.person)):
        return visitors.add_guest(request, token=token)
    return visitor.find(token.person)


def _continue_as(request: HttpRequest, player: str, code: str) -> None:
    """An earlier release's seat joins the guest who has its name or none, unless they have a seat in that room."""
    (seat,) = seats.recognise([(player, code)])
    if not seat.name:
        return
    with visitors.device_locked(request):
        if players.owner_of(player):
            return
        free = [each for each in visitors.of(request).guests if not each.players.filter(code=code).exists()]
        named = {folded(each.name): each for each in reversed(free)}
        person = named.get(folded(seat.name)) or named.get("") or visitors.add_guest(request)
        if not person.name:
            person.name, person.avatar = seat.name, seat.avatar
            person.save(update_fields=["name", "avatar"])
        players.add(person, player, code)


def _has_been_in(player: str, code: str) -> bool:
    """Any page hands out a token, so without this anyone could store a row for every code."""
    try:
        (seat,) = seats.recognise([(player, code)])
    except Unavailable:
        return True  # The tab may be closed before it can ask again.
    return bool(seat.name) or Contestant.objects.filter(player=player).exists()


def _add_organiser(person: Person, code: str, key: str) -> None:
    for tournament in Tournament.objects.filter(code=code).only("key"):
        if compare_digest(tournament.key.encode(), key.encode()):
            tournament.organisers.add(person)


def _note_use(request: HttpRequest, person: Person) -> None:
    visitor = visitors.of(request)
    name, avatar = person.name or clean_nickname(request.POST.get("name", "")), request.POST.get("avatar")
    looks = name, avatar if avatar in AVATARS else person.avatar
    if looks != (person.name, person.avatar) and not visitor.pupil_of(person):  # A pupil's animal is on their card.
        person.name, person.avatar = looks
        Person.objects.filter(pk=person.pk).update(name=person.name, avatar=person.avatar)
    if person in visitor.held[1:]:
        Hold.objects.filter(device=visitor.device, person=person).update(used_at=timezone.now())
