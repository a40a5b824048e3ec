"""Holds the frames of one classic socket against the stored games."""

from game.cards import RANK_NAMES, SUIT_NAMES

_RANKS = {name: rank for rank, name in RANK_NAMES.items()}
_SUITS = {name: suit for suit, name in SUIT_NAMES.items()}
_LOBBY_FRAMES = ("LobbyJoined", "LobbyUpdated", "LobbyLeft", "GameStarted")


def cards_in(value):
    """Every card anywhere in a frame, whatever field it is in."""
    if isinstance(value, dict):
        return [_RANKS[value["rank"]] + _SUITS[value["suit"]]] if "suit" in value else cards_in(list(value.values()))
    return [card for item in value for card in cards_in(item)] if isinstance(value, list) else []


class ClassicViewer:
    """The dialect names no game and no turn, so they are counted here: a snapshot for the deal, then one an ask."""

    def __init__(self, ledger):
        self._ledger = ledger
        self._name = self._code = self._deal = None
        self._snapshots = 0
        self._played = set()

    def receive(self, name, body):
        assert name == "GameSnapshot" or not cards_in(body), f"a card is in {name}"
        assert not (self._deal and name in _LOBBY_FRAMES), f"{name} came in mid-game"
        match name:
            case "PlayerIdentity":
                self._name = body
            case "LobbyJoined":
                self._code = body["lobby_id"]
            case "GameStarted":
                self._begin()
            case "GameSnapshot" if self._deal:
                self._snapshot(body)
            case "GameResult" if self._deal:
                assert self._snapshots == len(self._deal.hands), "an ask was not shown"
                pruned = self._code in self._ledger.closed and not self._deal.archived
                assert pruned or body["winners"] == self._deal.winners, "the result is not the stored game's"
                assert sorted(body["winners"] + body["losers"]) == sorted(self._deal.names)
                self._deal = None
            case "GameAborted":
                self._deal = None
            case "GameSnapshot" | "GameResult":
                assert self._code in self._ledger.closed, f"{name} came outside a game"

    def check_told_of_the_end(self):
        over = self._deal and (self._deal.winners is not None or self._code in self._ledger.closed)
        assert not over, "a classic player's game ended with no result"

    def _begin(self):
        """A game that was dealt and closed in one commit, before anyone asked, was never stored."""
        deals = (deal for (code, _), deal in self._ledger.deals.items() if code == self._code)
        self._deal = next((deal for deal in deals if self._name in deal.names and deal not in self._played), None)
        assert self._deal or self._code in self._ledger.closed, "a game was shown before it was stored"
        self._played.add(self._deal)
        self._snapshots = 0

    def _snapshot(self, view):
        deal, turn = self._deal, self._snapshots
        if turn == len(deal.hands) and self._code in self._ledger.closed:
            return  # A bot's ask in the commit that closed the room, which pruned it.
        self._snapshots += 1
        hands = dict(zip(deal.names, deal.hands[turn], strict=True))
        assert cards_in(view["hand_state"]["hand"]) == hands.pop(self._name), "a classic player is shown another hand"
        assert [(each["name"], each["card_count"]) for each in view["opponents"]] == [
            (name, len(hand)) for name, hand in hands.items()
        ]
        shown = set(cards_in(view)) - set(cards_in(view["last_hook_outcome"]))
        assert shown.isdisjoint(card for hand in hands.values() for card in hand), "a hidden card is in a snapshot"
        if turn:
            _, target, rank, _ = deal.game.moves[turn - 1]
            caught = [card for card in deal.hands[turn - 1][target] if card[0] == rank]
            assert cards_in(view["last_hook_outcome"]) == caught
