"""What entrants are called. A game keeps the names that it was dealt with, and is given labels to show for them."""

from collections.abc import Container, Iterator

from lobby.core.messages import Label
from lobby.core.room.names import distinct
from lobby.core.room.state import Match, PlayerId, Room
from lobby.core.tournament.state import Tournament
from lobby.protocol.text import clean_nickname, folded


def unused(tournament: Tournament, name: str, *, but_for: str = "") -> str:
    """The name, or else the name with a number. Those of bans are taken too, so that each ban can be lifted alone."""
    names = [entrant.name for entrant in tournament.entrants.values() if entrant.state != "merged"]
    names += [ban.name for ban in tournament.bans]
    return numbered(name, {folded(each) for each in names if each != but_for})


def animal_names(tournament: Tournament) -> dict[PlayerId, str]:
    taken, names = {folded(ban.name) for ban in tournament.bans}, {}
    for player, entrant in tournament.entrants.items():
        if entrant.state != "merged":
            names[player] = numbered(entrant.animal_name, taken)
            taken.add(folded(names[player]))
    return names


def at_table(tournament: Tournament, room: Room) -> dict[str, str]:
    """Pages tell people apart by name, so a label differs from a bot's name, a watcher's and every other label."""
    match = room.match
    labels = {match.names[seat]: name for seat, name in _renamed(tournament, match).items()} if match else {}
    if match and labels:
        taken = sorted({*match.names, *(member.name for member in room.members)} - labels.keys())
        for dealt, label in labels.items():
            labels[dealt] = distinct(label, taken) if label in taken else label
            taken.append(labels[dealt])
    return labels


def as_it_ends(tournament: Tournament, match: Match) -> Iterator[Label]:
    for seat, name in _renamed(tournament, match).items():
        yield Label(tournament.code, match.replay, seat, name)


def in_finished_games(tournament: Tournament, renamed: Container[PlayerId]) -> Iterator[Label]:
    for table in (table for each in tournament.rounds for table in each.tables if table.replay):
        for seat, player in enumerate([score.player for score in table.scores] or table.players):
            if tournament.holder(player) in renamed:
                yield Label(tournament.code, table.replay, seat, tournament.name_of(player))


def _renamed(tournament: Tournament, match: Match) -> dict[int, str]:
    return {
        seat: name
        for seat, each in enumerate(match.contestants)
        if each.player and (name := tournament.name_of(each.player)) != each.name
    }


def numbered(name: str, taken: set[str]) -> str:
    """As in a room, but a thousand entrants may all give one name, so a number is found without cleaning each try."""
    if folded(name) not in taken:
        return name
    stem = clean_nickname(name, " 1000").removesuffix("1000")
    folded_stem = folded(stem)
    return stem + str(next(number for number in range(2, len(taken) + 3) if f"{folded_stem}{number}" not in taken))
