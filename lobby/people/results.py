"""The games and wins of a person and of an account's agents, counted from the finished games that are still stored."""

from typing import Annotated, Literal, NamedTuple

import msgspec
from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from lobby.models import Account, Contestant, FinishedGame, Person, Player
from lobby.storage.sql.archive import OPPOSITIONS

MAX_AGENTS_SHOWN = 20
MAX_RECENT_GAMES = 20
MAX_COUNT = 1_000_000
UNCOUNTED = Q(game__ending=FinishedGame.Ending.ABANDONED) | Q(game__restored=True)
_Count = Annotated[int, msgspec.Meta(ge=0, le=MAX_COUNT)]
_Text = Annotated[str, msgspec.Meta(max_length=200)]


class Tally(NamedTuple):
    against: str
    games: int
    wins: int


class Total(msgspec.Struct):
    games: _Count = 0
    wins: _Count = 0

    def __add__(self, other: "Total") -> "Total":
        return Total(min(self.games + other.games, MAX_COUNT), min(self.wins + other.wins, MAX_COUNT))


class PastGame(msgspec.Struct):
    replay: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{1,32}$")]
    at: Annotated[float, msgspec.Meta(ge=0, le=1e13)]
    won: bool
    rivals: Annotated[list[_Text], msgspec.Meta(max_length=10)]
    tied: bool = False
    room: _Text = ""


class Record(msgspec.Struct):
    """As the home page shows it, and as the first release kept it in the browser."""

    totals: dict[Literal["easy", "medium", "hard", "people"], Total] = {}
    recent: list[PastGame] = []

    def __add__(self, other: "Record") -> "Record":
        totals = self.totals | {each: self.totals.get(each, Total()) + more for each, more in other.totals.items()}
        return Record(totals, sorted(self.recent + other.recent, key=lambda game: -game.at)[:MAX_RECENT_GAMES])


def games_of(person: Person | None, device: str = "") -> QuerySet[Contestant]:
    """With a device, also an earlier release's games there that are nobody's yet.

    Two people who have been merged may have been in one game. It counts once, by the first seat.
    """
    players = Player.objects.filter(Q(device=device) | (Q(person=person) if person else Q()))
    accounts = Account.objects.filter(person=person.id if person else 0)
    theirs = Q(player__in=players.values("pk")) | Q(account__in=accounts, program=False)
    own = Contestant.objects.filter(theirs).order_by()
    return own.exclude(Exists(own.filter(game=OuterRef("game"), seat__lt=OuterRef("seat"))))


def record(person: Person | None, device: str = "") -> Record:
    counted = games_of(person, device).exclude(UNCOUNTED)
    totals = {each.against: Total(each.games, each.wins) for each in _tallies(counted).values()}
    recent = [_summary(each) for each in newest_first(counted)[:MAX_RECENT_GAMES]]
    return Record(totals, recent) + earlier(person)  # type: ignore[arg-type]


def own(person: Person) -> list[Tally]:
    """A tally for each bot level and one for people, including those with no games."""
    totals: dict[str, Total] = {str(against): total for against, total in record(person).totals.items()}
    return [Tally(each, *msgspec.structs.astuple(totals.get(each, Total()))) for each in OPPOSITIONS]


def earlier(person: Person | None) -> Record:
    return msgspec.json.decode(person.earlier_record, type=Record) if person and person.earlier_record else Record()


def add_earlier(person: Person, more: Record) -> None:
    if more != Record():
        person.earlier_record = msgspec.json.encode(earlier(person) + more).decode()
        person.save(update_fields=["earlier_record"])


def of_agents(account: Account) -> dict[str, list[Tally]]:
    """Keyed by the name that each agent played under, those with the most games first."""
    results = account.results.filter(program=True).exclude(UNCOUNTED).order_by()
    busiest = results.values_list("name").annotate(games=Count("pk")).order_by("-games", "name")[:MAX_AGENTS_SHOWN]
    agents = {name: _tallies(results.filter(name=name)) for name, _ in busiest}
    return {name: [played[each] for each in OPPOSITIONS if each in played] for name, played in agents.items()}


def newest_first(results: QuerySet[Contestant]) -> QuerySet[Contestant]:
    """With what a list of games shows of each."""
    results = results.select_related("game").defer("game__record")
    return results.prefetch_related("game__players").order_by("-game__ended_at", "-pk")


def _tallies(results: QuerySet[Contestant]) -> dict[str, Tally]:
    rows = results.values_list("against").annotate(games=Count("pk"), wins=Count("pk", filter=Q(won=True)))
    return {against: Tally(against, games, wins) for against, games, wins in rows if against}


def _summary(result: Contestant) -> PastGame:
    game, rivals = result.game, [each.name for each in result.rivals]
    return PastGame(game.replay, round(game.ended_at.timestamp() * 1000), result.won, rivals, result.tied, game.room)
