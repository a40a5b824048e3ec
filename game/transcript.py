"""A game's record as English text, for `gofish replay` and the download of a replay."""

from collections.abc import Sequence

from game import engine
from game.cards import RANK_PLURALS, RANKS, Rank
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
    labels = RANK_PLURALS | dict(zip(RANKS, words, strict=False))
    lines = [[f"{game.rules.hand_size(len(names))} cards each to {', '.join(names)}."]]
    for event in game.events:
        if isinstance(event, engine.Asked):
            lines.append([f"{len(lines)}."])
        lines[-1].append(_sentence(event, names, labels))
    if game.ending:
        scores = ", ".join(f"{name} {len(books)}" for name, books in zip(names, game.books, strict=True))
        lines.append([_ENDINGS[game.ending], f"Books: {scores}."])
        if winners := [names[seat] for seat in game.winners()]:
            lines[-1].append(f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}.")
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
