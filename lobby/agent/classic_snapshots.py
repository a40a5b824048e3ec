"""Follows a game in the classic dialect, which sends a snapshot after each ask and nothing else.

Draws and books are worked out from the difference between two snapshots. The rules are never sent, so they are taken
to be `classic`, with as many ranks as there are cards for.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from game.cards import RANK_NAMES, SUIT_NAMES, SUITS, position
from game.rules import PRESETS
from game.view import SeatView
from lobby.agent.memory import PublicHistory
from lobby.protocol import events
from lobby.protocol.classic.frames import Book, GameSnapshot, HookOutcome
from lobby.protocol.views import Player

_RANK_OF = {name: rank for rank, name in RANK_NAMES.items()}
_SUIT_OF = {name: suit for suit, name in SUIT_NAMES.items()}


class SnapshotTracker:
    def __init__(self, you: str, seat: int, number: int) -> None:
        self.players: list[Player] = []
        self._you, self._seat, self._number = you, seat, number
        self._hand: list[str] = []
        self._pond = 0
        self._history = PublicHistory()

    def apply(self, snapshot: GameSnapshot) -> list[events.Event]:
        """What must have happened since the last one."""
        own = snapshot.hand_state
        cards = (_RANK_OF[card.rank] + _SUIT_OF[card.suit] for book in own.hand.books for card in book.cards)
        self._hand = sorted(cards, key=position)  # The Rust server keeps a hand in the order that it was drawn.
        players = [_player(each.name, each.card_count, each.completed_books) for each in snapshot.opponents]
        players.insert(self._seat, _player(self._you, len(self._hand), own.completed_books))
        happened: list[events.Event]
        if self.players and snapshot.last_hook_outcome:
            happened = list(self._after_ask(snapshot.last_hook_outcome, snapshot, players))
        else:
            names = tuple(player.name for player in players)
            happened = [events.Started(0, self._number, names, snapshot.active_player)]
            happened += [events.Booked(0, player.name, rank) for player in players for rank in player.books]
        self.players, self._pond = players, snapshot.deck_size
        self._history.extend(happened)
        return happened

    def view(self) -> SeatView:
        rules = replace(PRESETS["classic"], ranks=(self._pond + sum(map(_owned, self.players))) // len(SUITS))
        targets = [each.name for each in self.players if each.name != self._you and (each.card_count or self._pond)]
        return self._history.view(rules, self.players, self._you, self._hand, self._pond, targets)

    def _after_ask(self, ask: HookOutcome, snapshot: GameSnapshot, players: list[Player]) -> Iterator[events.Event]:
        asker = ask.fisher_name
        caught = sum(len(book.cards) for book in ask.result.values()) if isinstance(ask.result, dict) else 0
        yield events.Asked(0, asker, ask.target_name, _RANK_OF[ask.rank], caught, None)
        fished = 1 if self._pond and not caught else 0
        if fished:
            # Once the pond is dry a miss can keep the turn by other means: the Rust engine sometimes skips a player.
            lucky = snapshot.active_player == asker and snapshot.deck_size > 0
            yield events.Drew(0, asker, 1, "lucky" if lucky else "go_fish", ())
        explained = {asker: caught + fished, ask.target_name: -caught}
        for before, now in sorted(zip(self.players, players, strict=True), key=lambda pair: pair[0].name != asker):
            books = [events.Booked(0, now.name, rank) for rank in now.books[len(before.books) :]]
            refill = _owned(now) - _owned(before) - explained.get(now.name, 0)
            if now.name == asker and books and explained[asker]:
                yield books.pop(0)  # The book that emptied the hand comes before the cards that refill it.
            if refill > 0:
                yield events.Drew(0, now.name, refill, "refill", ())
            yield from books


def _player(name: str, card_count: int, books: list[Book]) -> Player:
    return Player(name, card_count, [_RANK_OF[book.rank] for book in books])


def _owned(player: Player) -> int:
    return player.card_count + len(SUITS) * len(player.books)
