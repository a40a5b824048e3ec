"""A game's record as English text, for admin and the download of a replay."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from game import engine
from game.cards import PICTURES, RANK_PLURALS, RANKS, Card, Rank
from game.record import Record, replay

_ENDINGS: dict[engine.Ending, str] = {
    "all_books": "Every book is made.",
    "first_out": "A hand or the pond is empty, which ends the game.",
    "ask_limit": "The game is scored as it stands after 1,000 asks.",
    "last_round": "The last round is over.",
    "disconnection": "A player left, so the game is scored as it stands.",
    "abandoned": "The game was abandoned.",
}


class Labels(NamedTuple):
    """What the players saw on the cards: pictures, the room's own words, or else ranks and suits."""

    pictures: bool = False
    words: tuple[str, ...] = ()

    def rank(self, rank: Rank) -> str:
        place = RANKS.index(rank)
        if place < len(self.words):
            return f"“{self.words[place]}”"
        return PICTURES[place].plural if self.pictures else RANK_PLURALS[rank]

    def cards(self, cards: Sequence[Card]) -> str:
        if self.pictures:
            return ", ".join(PICTURES[RANKS.index(card[0])].singular for card in cards)
        return ", ".join(self.rank(card[0]) for card in cards) if self.words else " ".join(cards)


PLAYING_CARDS = Labels()


def transcript(record: Record, labels: Labels = PLAYING_CARDS, stand_in_asks: Collection[int] = ()) -> list[str]:
    """A line for the deal, for each ask and for the result.

    `stand_in_asks` are the asks, counted from 0, that the computer made for a person.
    """
    game, names = replay(record), record.players
    lines = [[f"{game.rules.hand_size(len(names))} cards each to {', '.join(names)}."]]
    for event in game.events:
        if isinstance(event, engine.Asked):
            note = f" (The computer plays for {names[event.asker]}.)" if len(lines) - 1 in stand_in_asks else ""
            lines.append([f"{len(lines)}.{note}"])
        lines[-1].append(_sentence(event, names, labels))
    if game.ending:
        scores = ", ".join(
            f"{name} {len(game.books[seat])}{' (left)' if seat in game.leavers else ''}"
            for seat, name in enumerate(names)
        )
        lines.append([_ENDINGS[game.ending], f"Books: {scores}."])
        if winners := [names[seat] for seat in game.winners()]:
            lines[-1].append(f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}.")
    return [" ".join(line) for line in lines]


def _sentence(event: engine.Event, names: list[str], labels: Labels) -> str:
    match event:
        case engine.Asked(asker, target, rank, cards):
            answer = f" and gets {len(cards)}." if cards else ". Go Fish!"
            return f"{names[asker]} asks {names[target]} for {labels.rank(rank)}{answer}"
        case engine.Drew(seat, cards, why):
            note = {"go_fish": "", "lucky": ", a lucky draw", "refill": " for an empty hand"}[why]
            return f"{names[seat]} draws {labels.cards(cards)}{note}."
        case engine.Booked(seat, cards):
            return f"{names[seat]} lays down the {labels.rank(cards[0][0])}."
