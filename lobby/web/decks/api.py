"""The JSON API of word decks, as docs/deck-api.md describes it. A key is only ever in a body, so it is in no log."""

from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, TypeVar

import msgspec
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from msgspec.structs import asdict, replace

from lobby.core.notation import accepted
from lobby.core.rate_limit import Rate
from lobby.decks import editing, saved, starters, suggested_emoji
from lobby.decks.importing import guesses, reading, wording
from lobby.decks.importing.grid import MAX_COLUMNS, Unreadable
from lobby.decks.media import in_decks
from lobby.models import SavedDeck
from lobby.people import devices, visitors
from lobby.protocol.decks import CELL_LENGTH, Entry, Sentence, WordDeck, Words, cleaned, problems, summary
from lobby.storage.sql.limits import LimitReached
from lobby.web.decks.json_views import Failure, JsonViews

Body = TypeVar("Body")
_Words = Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_COLUMNS)]

MAX_DRAFT_ENTRIES = 1000
"""More than a deck can have, so that a draft that has outgrown one is told so. Each entry is cleaned and checked."""
WORK_RATE = Rate(burst=300_000, per_second=50)
"""Milliseconds that an address's POSTs may take. Reading a paste takes a few, and a workbook some hundreds."""
_json = JsonViews(WORK_RATE)


class _Draft(msgspec.Struct, kw_only=True):
    name: str = ""
    languages: tuple[str, ...] = ()
    entries: Annotated[tuple[_Words, ...], msgspec.Meta(max_length=MAX_DRAFT_ENTRIES)]
    details: Annotated[tuple[Entry, ...], msgspec.Meta(max_length=MAX_DRAFT_ENTRIES)] | None = None
    sentences: tuple[Sentence | None, ...] | None = None

    def as_deck(self, stored: WordDeck | None = None) -> WordDeck:
        """An edit that leaves out the details or the sentences keeps those that are stored."""
        deck = cleaned(WordDeck(self.name, self.languages, self.entries, "", self.details or (), self.sentences or ()))
        if stored and self.details is None:
            deck = replace(deck, details=stored.details)
        if stored and self.sentences is None:
            deck = replace(deck, sentences=editing.sentences_of(stored, deck.languages))
        return cleaned(deck) if stored else deck


class _New(_Draft):
    token: Annotated[str, msgspec.Meta(min_length=32)] = ""


class _Edit(_Draft):
    key: str
    version: int | None = None


class _Key(msgspec.Struct):
    key: str


@require_POST
@_json
def read(request: HttpRequest) -> object:
    try:
        given = guesses.overrides(request.POST.dict())
        if file := request.FILES.get("file"):
            return reading.of_file(file.read(), file.name or "", given)
        return reading.of_text(request.POST.get("text", ""), given)
    except Unreadable as error:
        raise Failure(HTTPStatus.BAD_REQUEST, wording.of_error(error)) from None


@require_POST
@_json
def check(request: HttpRequest) -> object:
    draft = _body(request, _Draft).as_deck()
    return {"problems": _problems(draft), "accepted": [_accepted(e) if len(e) == 2 else [] for e in draft.entries]}


def _accepted(sides: Words) -> list[tuple[str, ...]]:
    return [accepted(*sides), accepted(*sides[::-1])] if all(map(CELL_LENGTH.allows, sides)) else [sides[:1], sides[1:]]


@require_POST
@_json
def emoji(request: HttpRequest) -> object:
    draft = _body(request, _Draft).as_deck()
    languages = [tag or get_language() or "" for tag in (*draft.languages, "")]
    return {"emoji": [suggested_emoji.for_entry(words, languages) for words in draft.entries]}


@require_http_methods(["GET", "HEAD", "POST"])
@_json
def decks(request: HttpRequest) -> object:
    if request.method == "POST":
        _check_can_create(request)
        valid = _valid((new := _body(request, _New)).as_deck())
        row = saved.create(valid, visitors.address_of(request), visitors.person_who_saves(request), new.token)
        return {"id": row.id, "key": row.key, "version": row.version}
    devices.note_seen(visitors.of(request).device)
    own = saved.listed_for(person).defer("content") if (person := visitors.person_of(request)) else ()
    return {
        "starters": [summary(each) for each in starters.offered()],
        "own": [{**asdict(row.read_summary()), "key": row.key} for row in own],
    }


@require_http_methods(["GET", "HEAD", "POST"])
@_json
def deck(request: HttpRequest, deck_id: str) -> object:
    if request.method == "POST":
        return _edit(request, deck_id, _body(request, _Edit))
    if (found := described(deck_id)) is None:
        raise _not_found()
    return found


def described(deck_id: str) -> dict[str, object] | None:
    """All of a deck but its key."""
    if starter := starters.by_id().get(deck_id.lower()):
        return {**asdict(starter), "kind": starter.kind, "starter": True, "version": 1}
    if (row := saved.use(deck_id.lower())) is None:
        return None
    found = row.read_deck()
    return {**asdict(found), "kind": found.kind, "starter": False, "version": row.version}


@require_POST
@_json
def delete(request: HttpRequest, deck_id: str) -> object:
    _opened(deck_id, _body(request, _Key).key).delete()
    return {}


@require_POST
@_json
def claim(request: HttpRequest, deck_id: str) -> object:
    row = _opened(deck_id, _body(request, _Key).key)
    if (person := visitors.person_who_saves(request)) is None:
        raise Failure(HTTPStatus.FORBIDDEN, _("This needs cookies, which your browser is blocking."))
    saved.claim(row, person)
    return {}


def _edit(request: HttpRequest, deck_id: str, edit: _Edit) -> object:
    _check_can_create(request)
    row = _opened(deck_id, edit.key)
    version = row.version if edit.version is None else edit.version
    stored = row.read_deck()
    edited = editing.with_ids_of(stored, _valid(edit.as_deck(stored)))
    if version != row.version and stored == replace(edited, id=row.id):
        return {"id": row.id, "key": row.key, "version": row.version}  # A retry of a save whose reply was lost.
    if not saved.edit(row, edited, version):
        raise Failure(HTTPStatus.CONFLICT, _("This deck was changed somewhere else since you opened it."))
    with suppress(LimitReached):  # The edit is saved all the same.
        if person := visitors.person_who_saves(request):
            saved.claim(row, person)
    return {"id": row.id, "key": row.key, "version": version + 1}


def _check_can_create(request: HttpRequest) -> None:
    if not visitors.can_create(request):
        raise Failure(HTTPStatus.FORBIDDEN, _("On this server, only someone with an account can save a deck."))


def _not_found() -> Failure:
    return Failure(HTTPStatus.NOT_FOUND, _("There is no such deck. It may have been deleted."))


def _opened(deck_id: str, key: str) -> SavedDeck:
    row = saved.use(deck_id.lower())
    if row is None and deck_id.lower() not in starters.by_id():
        raise _not_found()
    if row is None or not saved.opens(row, key):
        raise Failure(HTTPStatus.FORBIDDEN, _("Only its private link can change this deck. You can make a copy."))
    return row


def _body(request: HttpRequest, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Failure(HTTPStatus.BAD_REQUEST, _("The request can't be read: %(why)s") % {"why": error}) from None


def _valid(deck: WordDeck) -> WordDeck:
    in_decks.note_used(deck)
    if found := _problems(deck):
        raise Failure(HTTPStatus.BAD_REQUEST, found[0].text, problems=found)
    return cleaned(in_decks.without_removed(editing.with_details_aligned(deck)))


def _problems(deck: WordDeck) -> list[wording.Message]:
    found = [*problems(deck), *in_decks.problems(deck)]
    return [wording.of_problem(problem, range(1, len(deck.entries) + 1)) for problem in found]
