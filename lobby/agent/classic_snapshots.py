"""Reconstructs a game's events from the classic dialect, which sends only a snapshot after the deal and each ask.

A snapshot has the player's hand, everyone's card count and books, the size of the pond, and the last ask. That ask
accounts for the cards caught, or for one card drawn after a miss. Any further cards that a player has gained since the
previous snapshot, counting those in books, must have refilled an empty hand. The rules are never sent, so they are
assumed to be `classic`, with as many ranks as there are cards for, and no pond if the deal left none.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from game.cards import RANK_BY_NAME, SUIT_BY_NAME, SUITS, position
from game.rules import PRESETS
from game.view import SeatView
from lobby.agent.memory import PublicHistory
from lobby.protocol import events
from lobby.protocol.classic.frames import Book, GameSnapshot, HookOutcome
from lobby.protocol.views import Player


class SnapshotTracker:
    def __init__(self, you: str, seat: int, number: int) -> None:
        self.players: list[Player] = []
        self._you, self._seat, self._number = you, seat, number
        self._hand: list[str] = []
        self._pond = 0
        self._had_pond = False
        self._history = PublicHistory()

    def apply(self, snapshot: GameSnapshot) -> list[events.Event]:
        """Returns the events that must have happened since the previous snapshot."""
        own = snapshot.hand_state
        cards = (RANK_BY_NAME[card.rank] + SUIT_BY_NAME[card.suit] for book in own.hand.books for card in book.cards)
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
        self._had_pond |= snapshot.deck_size > 0
        self._history.extend(happened)
        return happened

    def view(self) -> SeatView:
        ranks = (self._pond + sum(map(_total_cards, self.players))) // len(SUITS)
        rules = replace(PRESETS["classic"], ranks=ranks, pond=self._had_pond)
        targets = [each.name for each in self.players if each.name != self._you and (each.card_count or self._pond)]
        return self._history.view(rules, self.players, self._you, self._hand, self._pond, targets)

    def _after_ask(self, ask: HookOutcome, snapshot: GameSnapshot, players: list[Player]) -> Iterator[events.Event]:
        asker = ask.fisher_name
        caught = sum(len(book.cards) for book in ask.result.values()) if isinstance(ask.result, dict) else 0
        yield events.Asked(0, asker, ask.target_name, RANK_BY_NAME[ask.rank], caught, None)
        drawn = 1 if self._pond and not caught else 0
        if drawn:
            # With an empty pond, keeping the turn doesn't prove a lucky draw: the Rust engine may skip a player.
            lucky = snapshot.active_player == asker and snapshot.deck_size > 0
            yield events.Drew(0, asker, 1, "lucky" if lucky else "go_fish", ())
        explained = {asker: caught + drawn, ask.target_name: -caught}
        for before, now in sorted(zip(self.players, players, strict=True), key=lambda pair: pair[0].name != asker):
            books = [events.Booked(0, now.name, rank) for rank in now.books[len(before.books) :]]
            refill = _total_cards(now) - _total_cards(before) - explained.get(now.name, 0)
            if now.name == asker and books and explained[asker]:
                yield books.pop(0)  # The book that emptied the hand comes before the cards that refill it.
            if refill > 0:
                yield events.Drew(0, now.name, refill, "refill", ())
            yield from books


def _player(name: str, card_count: int, books: list[Book]) -> Player:
    return Player(name, card_count, [RANK_BY_NAME[book.rank] for book in books])


def _total_cards(player: Player) -> int:
    return player.card_count + len(SUITS) * len(player.books)
