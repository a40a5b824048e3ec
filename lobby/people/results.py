"""The games and wins of an account and its agents, counted from the finished games that are still stored."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from lobby.models import Account, Contestant, FinishedGame
from lobby.storage.sql.archive import OPPOSITIONS

MAX_AGENTS_SHOWN = 20
UNCOUNTED = Q(game__ending=FinishedGame.Ending.ABANDONED) | Q(game__restored=True)


class Tally(NamedTuple):
    against: str
    games: int
    wins: int


def own(account: Account) -> list[Tally]:
    """The account's own games: a tally for each bot level and one for people, including those with no games."""
    played = tallies(_counted(account, program=False))
    return [played.get(each, Tally(each, 0, 0)) for each in OPPOSITIONS]


def of_agents(account: Account) -> dict[str, list[Tally]]:
    """Keyed by the name that each agent played under, those with the most games first."""
    results = _counted(account, program=True)
    busiest = results.values_list("name").annotate(games=Count("pk")).order_by("-games", "name")[:MAX_AGENTS_SHOWN]
    agents = {name: tallies(results.filter(name=name)) for name, _ in busiest}
    return {name: [played[each] for each in OPPOSITIONS if each in played] for name, played in agents.items()}


def newest_first(results: QuerySet[Contestant]) -> QuerySet[Contestant]:
    """With what a list of games shows of each."""
    results = results.select_related("game").defer("game__record")
    return results.prefetch_related("game__players").order_by("-game__ended_at", "-pk")


def _counted(account: Account, *, program: bool) -> QuerySet[Contestant]:
    return account.results.filter(program=program).exclude(UNCOUNTED).order_by()


def tallies(results: QuerySet[Contestant]) -> dict[str, Tally]:
    rows = results.values_list("against").annotate(games=Count("pk"), wins=Count("pk", filter=Q(won=True)))
    return {against: Tally(against, games, wins) for against, games, wins in rows}
