"""English descriptions of a tournament: its standings, and what has changed between two of its frames."""

from collections.abc import Iterator

from lobby.clients.narration.events import CLOSURES, missed_words, winners_sentence
from lobby.clients.narration.wording import Wording, counted, described
from lobby.protocol.tournament_views import Exit, Standing, Tournament


def changes(before: Tournament | None, now: Tournament) -> Iterator[str]:
    """Frames are sent at a limited rate, so a short break, or a whole round, may fall between two of them."""
    if before is None:
        yield introduction(now)
        if not now.lasts:
            yield "The server has too many tournaments, so this one may close while nobody is in it."
    elif before.you != now.you:
        yield f"In the tournament you are now called {now.you}."
    if before is None or (before.round, before.phase) != (now.round, now.phase):
        yield progress(now)
        if before and _rounds_over(now) > _rounds_over(before):
            yield from _own_place(now)
        if now.phase == "finished" and now.missed:
            yield missed_words(word.entry for word in now.missed)


def introduction(tournament: Tournament) -> str:
    who = f"You are {tournament.you}, in" if tournament.you else "You are watching"
    return f"{who} tournament {tournament.code}{f': {tournament.name}' if tournament.name else ''}."


def progress(tournament: Tournament) -> str:
    which = f"Round {tournament.round} of {tournament.rounds}"
    if tournament.phase == "finished":
        winners = tuple(row.name for row in tournament.standings if row.place == 1 and row.games)
        return f"The tournament is over. {winners_sentence(winners, Wording(tournament.you))}"
    if tournament.phase == "playing":
        return f"{which} is being played.{'' if tournament.tables else ' You have no table in it yet.'}"
    if tournament.phase != "waiting":
        return f"{which}: {described(tournament.phase, {})}."
    if tournament.round == 0:
        return "Waiting for the organiser to start the first round."
    return f"{which} is over. The next starts {'after a break' if tournament.deadline else 'when the organiser says'}."


def standings(tournament: Tournament, most_rows: int | None = None) -> Iterator[str]:
    """An entrant is sent only the leading rows and their own, so the count may be more than the rows."""
    yield f"The tournament has {counted(tournament.entrants, 'entrant')}."
    for row in tournament.standings[:most_rows]:
        notes = {"you": row.name == tournament.you, "withdrawn": row.withdrawn}
        who = ", ".join([row.name, *(note for note, applies in notes.items() if applies)])
        yield f"Place {row.place}: {who}, with {_score(row)}." if tournament.round else f"Entered: {who}."


def departure(why: Exit) -> str:
    if why in CLOSURES:
        return f"The tournament closed: {described(why, CLOSURES)}."
    texts = {"left": "You left the tournament.", "kicked": "The organiser removed you from the tournament."}
    return described(why, texts, "You are out of the tournament: {}.")


def _rounds_over(tournament: Tournament) -> int:
    return tournament.round - (tournament.phase == "playing")


def _own_place(tournament: Tournament) -> Iterator[str]:
    for row in tournament.standings:
        if row.name == tournament.you:
            yield f"You are in place {row.place} of {tournament.entrants}, with {_score(row)}."


def _score(row: Standing) -> str:
    return f"{counted(row.points, 'point')} and {counted(row.books, 'book')}"
