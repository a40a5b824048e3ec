"""Takes in the tokens, keys and record that earlier releases kept in the browser. Sending them twice does no harm."""

import re
from contextlib import suppress
from functools import cache
from hmac import compare_digest
from http import HTTPStatus
from typing import Annotated, TypeVar

import msgspec
from django.http import HttpRequest
from django.views.decorators.http import require_POST

from lobby.decks import saved
from lobby.models import Account, Contestant, Device, Person, Player, SavedDeck, Tournament
from lobby.people import players, results, tokens, visitors
from lobby.protocol.text import clean_nickname, folded
from lobby.storage.sql.limits import LimitReached
from lobby.web.people import seats
from lobby.web.people.api import Failure, json_view

T = TypeVar("T")
_Id = Annotated[str, msgspec.Meta(pattern=r"^[-0-9a-z]{1,32}$")]
_Items = Annotated[list[object], msgspec.Meta(max_length=2000)]


class _Seat(msgspec.Struct):
    token: str
    code: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-z]{5}$")]
    account: str | None = None


class _Deck(msgspec.Struct):
    id: _Id
    key: str


class _Organised(msgspec.Struct):
    results: _Id
    key: str
    account: str | None = None


class _Stored(msgspec.Struct):
    """Its items are read one by one, so that a damaged one costs only itself."""

    nickname: str = ""
    seats: _Items = []
    tokens: _Items = msgspec.field(default_factory=list, name="game-tokens")
    decks: _Items = []
    organised: _Items = []
    record: object = None
    browser: str = ""


@require_POST
@json_view
def take_in(request: HttpRequest) -> object:
    """Answers whether a page would now show anything new, and whether the browser is to send it all again."""
    try:
        stored = msgspec.json.decode(request.body, type=_Stored)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Failure(HTTPStatus.BAD_REQUEST) from None
    if _goes_on_as(request, stored.browser):
        return {"changed": True, "again": True}
    saved_seats = {player: seat for seat in _readable(stored.seats, _Seat) if (player := _player_in(seat.token))}
    standings = seats.recognise([(player, seat.code) for player, seat in saved_seats.items()])
    live = {player: seat for (player, seat), its in zip(saved_seats.items(), standings, strict=True) if its.name}
    proven = {*saved_seats, *filter(None, map(_player_in, _readable(stored.tokens, str)))}
    new = proven - set(Player.objects.filter(pk__in=proven).values_list("pk", flat=True))
    name, before = clean_nickname(stored.nickname), len(visitors.of(request).guests)

    @cache
    def guest() -> Person:
        """Whoever this browser last played as."""
        with visitors.device_locked(request):
            named = (each for each in visitors.of(request).guests if folded(each.name) == folded(name))
            return next(named, None) or visitors.add_guest(request, name)

    with visitors.device_locked(request) as device:
        played = set(Contestant.objects.filter(player__in=new).values_list("player", flat=True))
        rows = (
            Player(each, device=device, code=live[each].code if each in live else None)
            for each in new & {*live, *played}
        )
        Player.objects.bulk_create(rows, ignore_conflicts=True)
        for player in new & live.keys():
            owner = _account_holder(live[player].account)
            if owner and not owner.players.filter(code=live[player].code).exists():
                players.add(owner, player, live[player].code)
        if own := _played_as(name, played - live.keys()):
            Player.objects.filter(pk__in=own).update(person=guest(), device=None)
        record = next(iter(_readable([stored.record], results.Record)), results.Record())
        if record != results.Record() and not guest().earlier_record:
            results.add_earlier(guest(), record)
    for deck in _decks_opened_by(_readable(stored.decks, _Deck)):
        owner = guest()  # If none can be made the request must fail, or the browser would drop its keys.
        with suppress(LimitReached):
            saved.claim(deck, owner)
    for tournament, account in _tournaments_opened_by(_readable(stored.organised, _Organised)):
        if organiser := _account_holder(account) if account else guest():
            tournament.organisers.add(organiser)
    return {"changed": bool(new & {*live, *played}) or len(visitors.of(request).guests) > before}


def _goes_on_as(request: HttpRequest, browser: str) -> bool:
    """A device that nobody uses yet takes the id that its browser had, which is what rooms' bans know it by."""
    visitor = visitors.of(request)
    if browser == visitor.device or not re.fullmatch(r"[0-9]{1,10}(-[0-9]{1,10}){3}", browser):
        return False
    if Device.objects.filter(pk__in=[visitor.device, browser]).exists():
        return False
    visitor.device, visitor.wants_cookie = browser, True
    return True


def _readable(items: list[object], shape: type[T]) -> list[T]:
    found = []
    for item in items:
        with suppress(msgspec.ValidationError):
            found.append(msgspec.convert(item, shape))
    return found


def _player_in(text: str) -> str:
    token = tokens.read(text)
    return token.player if token and not token.kind else ""


def _decks_opened_by(items: list[_Deck]) -> list[SavedDeck]:
    keys = {each.id: each.key for each in items}
    return [row for row in SavedDeck.objects.filter(pk__in=keys).only("key") if saved.opens(row, keys[row.id])]


def _tournaments_opened_by(items: list[_Organised]) -> list[tuple[Tournament, str | None]]:
    """Each with the account that it was marked for."""
    by_id = {each.results: each for each in items}
    found = [(row, by_id[row.id]) for row in Tournament.objects.filter(pk__in=by_id).only("key")]
    return [(row, item.account) for row, item in found if compare_digest(row.key.encode(), item.key.encode())]


def _account_holder(account: str | None) -> Person | None:
    number = re.fullmatch(r"(?:account-)?([0-9]{1,19})", account or "")
    return Person.objects.filter(account__in=Account.objects.filter(pk=number[1])).first() if number else None


def _played_as(name: str, finished: set[str]) -> set[str]:
    """Of these players, whose rooms are gone, those that had this name: at most one from each room."""
    games = Contestant.objects.filter(player__in=finished).order_by("-pk").values_list("player", "name", "game__room")
    return set({room: player for player, its, room in games if name and folded(its) == folded(name)}.values())
