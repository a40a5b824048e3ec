"""Who can come in from this device, each with a token for this room. js/people/door.js reads it.

The page carries the tokens, so nothing is fetched between the tap on Join and the seat.
"""

from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest

from lobby.core import messages
from lobby.core.room import state
from lobby.models import Person, Player
from lobby.people import persons, tokens, visitors
from lobby.people.tokens import Token
from lobby.people.visitors import Visitor
from lobby.realtime.bus.gateway import Gateway, Unavailable


class _Candidate(NamedTuple):
    person: Person | None
    """None for an earlier release's seat."""
    player: str
    only_if_known: bool = False


async def at(request: HttpRequest, code: str) -> dict[str, object]:
    """With no code, each has a new player id, for a room that is yet to be made."""
    visitor = visitors.of(request)
    code = code if code.isascii() and code.isalnum() else ""
    newcomer = persons.newcomer(visitor.people)
    rows = await visitors.players_in(request, code)
    candidates = [each for person in [*visitor.people, newcomer] for each in _candidates(visitor, person, code, rows)]
    candidates += [_Candidate(None, row.id, only_if_known=True) for row in rows if row.person_id is None]
    standings = [messages.Standing()] * len(candidates)
    if code:
        with suppress(Unavailable):
            asked = messages.Recognise([(code, _as_player(visitor, each)) for each in candidates])
            standings = await Gateway.current.call(asked, list[messages.Standing])
    ways: dict[object, dict[str, object]] = {}
    for candidate, standing in zip(candidates, standings, strict=True):
        if standing.name or not candidate.only_if_known:
            ways.setdefault(candidate.person or candidate.player, _way(visitor, candidate, standing))
    return {"newcomer": ways.pop(newcomer), "people": list(ways.values())}


def describe(visitor: Visitor, person: Person) -> dict[str, object]:
    """The id is text, because JavaScript's numbers are too short for it.

    A pupil's `name` is their alias, so that nothing which a page sends or stores can have the real one by mistake.
    """
    pupil = visitor.pupil_of(person)
    return {
        "id": str(person.id),
        "name": person.name,
        "avatar": person.avatar,
        "account": bool(visitor.account_of(person)),
        **({"realName": pupil.name} if pupil else {}),
    }


def _candidates(visitor: Visitor, person: Person, code: str, rows: list[Player]) -> list[_Candidate]:
    """The player ids that they may have here. The first that applies is used."""
    own = next((row.id for row in rows if row.person_id == person.id), None)
    usual = _Candidate(person, own or tokens.player_for(person.id, code))
    if visitor.login and visitor.account_of(person) and not own:
        return [_Candidate(person, visitor.login.account.player, only_if_known=True), usual]
    return [usual]


def _as_player(visitor: Visitor, candidate: _Candidate) -> state.Person:
    if candidate.person is None:
        return state.Person(candidate.player, device=visitor.device, made_at=0)
    return persons.as_player(candidate.person, candidate.player, visitor.device, visitor.account_of(candidate.person))


def _way(visitor: Visitor, candidate: _Candidate, standing: messages.Standing) -> dict[str, object]:
    person, player, _ = candidate
    way = describe(visitor, person) if person else {"id": ""}
    if standing.name:
        way |= {"seat": standing.name, "name": way.get("name") or standing.name, "avatar": standing.avatar}
    token = visitor.token(person, player) if person else Token(player=player)
    return way | {"token": token.signed(), "banned": standing.banned, "elsewhere": standing.elsewhere}
