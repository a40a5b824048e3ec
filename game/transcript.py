"""A record in plain English."""

from collections.abc import Iterator, Sequence

from game import engine
from game.cards import RANK_NAMES, RANKS, Rank
from game.record import Record, replay

_ENDINGS: dict[engine.Ending, str] = {
    "all_books": "Every book is made.",
    "first_out": "A hand or the pond is empty, which ends the game.",
    "ask_limit": "The game is scored as it stands after 1,000 asks.",
    "last_round": "The last round is over.",
    "disconnection": "A player left, so the game is scored as it stands.",
    "abandoned": "The game was abandoned.",
    "stopped": "The round ended, so the game is scored as it stands.",
}


def transcript(record: Record, words: Sequence[str] = ()) -> list[str]:
    """A line for the deal, for each ask and for the result. `words` are the room's own labels for the ranks."""
    game, names = replay(record), record.players
    labels = {rank: name + ("es" if rank == "6" else "s") for rank, name in RANK_NAMES.items()}
    labels.update(zip(RANKS, words, strict=False))
    lines = [[f"{game.rules.hand_size(len(names))} cards each to {', '.join(names)}."]]
    for event in game.events:
        if isinstance(event, engine.Asked):
            lines.append([f"{len(lines)}."])
        lines[-1].append(_sentence(event, names, labels))
    if game.ending:
        lines.append(list(_result(game, game.ending, names)))
    return [" ".join(line) for line in lines]


def _sentence(event: engine.Event, names: list[str], labels: dict[Rank, str]) -> str:
    match event:
        case engine.Asked(asker, target, rank, cards):
            answer = f" and gets {len(cards)}." if cards else ". Go Fish!"
            return f"{names[asker]} asks {names[target]} for {labels[rank]}{answer}"
        case engine.Drew(seat, cards, why):
            note = {"go_fish": "", "lucky": ", a lucky draw", "refill": " for an empty hand"}[why]
            return f"{names[seat]} draws {' '.join(cards)}{note}."
        case engine.Booked(seat, cards):
            return f"{names[seat]} lays down the {labels[cards[0][0]]}."


def _result(game: engine.Game, ending: engine.Ending, names: list[str]) -> Iterator[str]:
    yield _ENDINGS[ending]
    yield "Books: " + ", ".join(f"{name} {len(books)}" for name, books in zip(names, game.books, strict=True)) + "."
    if winners := [names[seat] for seat in game.winners()]:
        yield f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}."
