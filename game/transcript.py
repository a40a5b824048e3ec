"""A game's record as English text, for admin and the download of a replay."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from game import engine
from game.cards import PICTURES, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, SUITS, Card, Rank, Wanted
from game.record import Record, replay
from game.rules import Rules

_ENDINGS: dict[engine.Ending, str] = {
    "all_books": "Every book is made.",
    "first_out": "A hand or the pond is empty, which ends the game.",
    "ask_limit": "The game is scored as it stands after 1,000 asks.",
    "last_round": "The last round is over.",
    "disconnection": "A player left, so the game is scored as it stands.",
    "abandoned": "The game was abandoned.",
    "stopped": "The round ended, so the game is scored as it stands.",
}


class Labels(NamedTuple):
    """What the players saw on the cards: pictures, the room's own words, or else ranks and suits."""

    pictures: bool = False
    entries: tuple[tuple[str, ...], ...] = ()
    """For each rank from Two up: a word; a hand's side and an ask's; or a family's name and its member in each suit."""

    def rank(self, rank: Rank) -> str:
        if entry := self._entry(rank):
            return f"“{entry[0]}”"
        return PICTURES[RANKS.index(rank)].plural if self.pictures else RANK_PLURALS[rank]

    def wanted(self, wanted: Wanted) -> str:
        rank, suit, entry = wanted[0], wanted[1:], self._entry(wanted[0])
        if len(entry) == 2:
            return f"“{entry[1]}” ({entry[0]}{', ' + SUIT_NAMES[suit] if suit else ''})"
        if not suit:
            return self.rank(rank)
        if entry or self.pictures:
            return self.card(wanted, with_suit=True)
        return f"the {RANK_NAMES[rank]} of {SUIT_NAMES[suit]}"

    def card(self, card: Card, *, with_suit: bool) -> str:
        entry = self._entry(card[0])
        if len(entry) > len(SUITS):
            return f"“{entry[1 + SUITS.index(card[1])]}” ({entry[0]})"
        if not (entry or self.pictures):
            return card
        name = self.rank(card[0]) if entry else PICTURES[RANKS.index(card[0])].singular
        return f"{name} ({SUIT_NAMES[card[1]]})" if with_suit else name

    def cards(self, cards: Sequence[Card], *, with_suits: bool) -> str:
        return (", " if self.pictures or self.entries else " ").join(self.card(c, with_suit=with_suits) for c in cards)

    def _entry(self, rank: Rank) -> tuple[str, ...]:
        return dict(zip(RANKS, self.entries, strict=False)).get(rank, ())


PLAYING_CARDS = Labels()


def transcript(record: Record, labels: Labels = PLAYING_CARDS, stand_in_asks: Collection[int] = ()) -> list[str]:
    """A line for the deal, for each ask and for the result.

    `stand_in_asks` are the asks, counted from 0, that the computer made for a person.
    """
    game, names = replay(record), record.players
    lines = [[_deal(game.rules, names)]]
    for event in game.events:
        if isinstance(event, engine.Asked):
            note = f" (The computer plays for {names[event.asker]}.)" if len(lines) - 1 in stand_in_asks else ""
            called = " (The last round is called.)" if len(lines) - 1 == game.last_round else ""
            lines.append([f"{len(lines)}.{called}{note}"])
        lines[-1].append(_sentence(event, game.rules, names, labels))
    if game.ending:
        scores = ", ".join(
            f"{name} {len(game.books[seat])}{' (left)' if seat in game.leavers else ''}"
            for seat, name in enumerate(names)
        )
        lines.append([_ENDINGS[game.ending], f"Books: {scores}."])
        if winners := [names[seat] for seat in game.winners()]:
            lines[-1].append(f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}.")
    return [" ".join(line) for line in lines]


def _deal(rules: Rules, names: list[str]) -> str:
    by_size = groupby(enumerate(names), lambda seated: rules.hand_size(len(names), seated[0]))
    groups = [(size, [name for _, name in seated]) for size, seated in by_size]
    return " ".join(f"{size} cards{' each' * (len(group) > 1)} to {', '.join(group)}." for size, group in groups)


def _sentence(event: engine.Event, rules: Rules, names: list[str], labels: Labels) -> str:
    by_card = rules.ask_for == "card"
    match event:
        case engine.Asked(asker, target, rank, cards):
            miss = ". Go Fish!" if rules.has_pond(len(names)) else ". No luck."
            answer = f" and gets {'it' if by_card else len(cards)}." if cards else miss
            return f"{names[asker]} asks {names[target]} for {labels.wanted(rank)}{answer}"
        case engine.Drew(seat, cards, why):
            note = {"go_fish": "", "lucky": ", a lucky draw", "refill": " for an empty hand"}[why]
            return f"{names[seat]} draws {labels.cards(cards, with_suits=by_card)}{note}."
        case engine.Booked(seat, cards):
            return f"{names[seat]} lays down the {labels.rank(cards[0][0])}."
