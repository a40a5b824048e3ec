"""Lays out the standings: the league's tables and CSV, and the arena's table."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from wcwidth import wcswidth

from game.arena import CONFIDENCE, Share
from game.rules import MAX_ASKS
from lobby.clients.league.standings import Standings, Tally
from lobby.spreadsheet import csv_file

_SHARE_HEADINGS = f"{'Win share':>10}{f'{CONFIDENCE:.0%} interval':>19}"


def ranking(names: Sequence[str], standings: Standings) -> Iterator[str]:
    heading, *padded = _padded(["Entry", *names])
    yield f"Rank  {heading}{_SHARE_HEADINGS}{'Games':>9}{'Forfeits':>10}"
    for rank, competitor in standings.ranking():
        name, tally = padded[competitor], standings.tallies[competitor]
        row = f"{rank:4}  {name}{_share(tally.share)}{tally.games:9,}{tally.forfeits:10,}  {_status(tally)}"
        yield row.rstrip()


def head_to_head(names: Sequence[str], standings: Standings) -> Iterator[str]:
    """The columns are numbered as the rows are, since a class's names wouldn't fit across a screen."""
    order = [competitor for _, competitor in standings.ranking() if standings.tallies[competitor].games]
    blank, *padded = _padded(["", *(names[competitor] for competitor in order)])
    yield "Head to head: the percentage of their games together in which the row finished ahead of the column."
    yield f"      {blank}" + "".join(f"{number:4}" for number in range(1, len(order) + 1))
    for number, (competitor, name) in enumerate(zip(order, padded, strict=True), 1):
        results = (standings.head_to_head.get((competitor, other)) for other in order)
        yield f"{number:4}  {name}" + "".join(f"{100 * fmean(each):4.0f}" if each else "   -" for each in results)


def as_csv(names: Sequence[str], standings: Standings) -> bytes:
    rows = []
    for rank, competitor in standings.ranking():
        name, tally = names[competitor], standings.tallies[competitor]
        share: Sequence[float | None] = [round(part, 4) for part in tally.share] if tally.share else [None] * 3
        rows.append([rank, name, *share, tally.games, round(tally.wins, 2), tally.forfeits, _status(tally)])
    return csv_file(["rank", "name", "win_share", "low", "high", "games", "wins", "forfeits", "status"], rows)


def arena_table(names: Sequence[str], standings: Standings) -> Iterator[str]:
    heading, *padded = _padded(["Player  ", *names])
    yield f"{heading}{_SHARE_HEADINGS}{'CPU an ask':>13}"
    for name, tally in zip(padded, standings.tallies, strict=True):
        yield f"{name}{_share(tally.share)}{1000 * tally.cpu_seconds / max(1, tally.asks):10.3f} ms"
    lengths, cut_short = standings.lengths, standings.lengths.count(MAX_ASKS)
    yield f"Asks a game: {fmean(lengths):.0f} on average, {max(lengths)} at most. Hit the limit: {cut_short}."


def _padded(names: Sequence[str]) -> list[str]:
    """To one width on a terminal, where a Chinese character takes two columns."""
    width = max(map(wcswidth, names))
    return [name + " " * (width - wcswidth(name)) for name in names]


def _share(share: Share | None) -> str:
    if share is None:
        return f"{'-':>10}{'-':>19}"
    return f"{share.mean:10.1%}{f'{share.low:.1%} to {share.high:.1%}':>19}"


def _status(tally: Tally) -> str:
    return "" if not tally.retired else "retired" if tally.games else "not loaded"
