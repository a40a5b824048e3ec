"""Builds the frames of the classic dialect, which has no events and no view of a room: only rosters and snapshots."""

from typing import Any

from game import engine
from lobby.core.room.state import Match, Member
from lobby.core.room.transaction import Transaction
from lobby.protocol import events
from lobby.protocol.classic import codec as classic
from lobby.protocol.classic.frames import Opponent
from lobby.protocol.framing import encoded

_ROSTER_EVENTS = (events.Joined, events.Seated, events.Left, events.Leads, events.Renamed)


class ClassicProjection:
    """The frames that tell classic clients of one transaction."""

    def __init__(self, tx: Transaction) -> None:
        room = self._room = tx.room
        self._was_running = tx.running_before
        self._events = [line.event for line in room.history.after(tx.seq_before)]
        kinds = set(map(type, self._events))
        self._started = events.Started in kinds
        self._snapshots = _Snapshots(room.match) if room.match and (self._started or events.Asked in kinds) else None

    def for_member(self, viewer: Member, *, arrived: bool) -> list[bytes]:
        frames = []
        if arrived:
            lobby = {"lobby_id": self._room.code, **self._roster(), "max_players": self._room.settings.max_players}
            frames.append(encoded("LobbyJoined", lobby))
        elif not self._was_running and self._roster_changed():
            frames.append(encoded("LobbyUpdated", self._roster()))
        if self._started:
            frames.append(classic.GAME_STARTED)
        if self._snapshots and viewer.seat is not None:
            frames += self._snapshots.frames_for(viewer.seat)
        return frames

    def for_leaver(self, viewer: Member) -> list[bytes]:
        """Whatever sends this viewer's client back to its menu."""
        why = next((e.why for e in self._events if isinstance(e, events.Left) and e.name == viewer.name), None)
        if why == "finished" and self._room.match:
            last_ask = self._snapshots.frames_for(viewer.seat) if self._snapshots and viewer.seat is not None else []
            return [*last_ask, _result(self._room.match)]
        if why == "left":
            return [classic.LOBBY_LEFT]
        return [classic.GAME_ABORTED if self._was_running else encoded("LobbyUpdated", self._roster())]

    def _roster(self) -> dict[str, Any]:
        players = [classic.player(member.name, bot=member.person is None) for member in self._room.seats]
        return {"leader": self._room.leader, "players": players}

    def _roster_changed(self) -> bool:
        return any(isinstance(e, _ROSTER_EVENTS) and getattr(e, "role", "") != "watcher" for e in self._events)


class _Snapshots:
    """A game just after its deal or an ask. What the seats' snapshots share is worked out once."""

    def __init__(self, match: Match) -> None:
        game = self._game = match.game
        names = match.names
        self._seats = [
            Opponent(name, len(hand), list(map(classic.book, books)))
            for name, hand, books in zip(names, game.hands, game.books, strict=True)
        ]
        self._active = "" if game.active is None else names[game.active]
        self._outcome = None
        for event in reversed(game.events):
            if isinstance(event, engine.Asked):
                self._outcome = classic.outcome(names[event.asker], names[event.target], event.rank, event.cards)
                break
        new_turn = self._active and not (game.moves and game.moves[-1].asker == game.active)
        self._others_turn = encoded("PlayerTurn", {"OtherTurn": self._active}) if new_turn else None

    def frames_for(self, seat: int) -> list[bytes]:
        game, opponents = self._game, self._seats.copy()
        own_books = opponents.pop(seat).completed_books
        snapshot = classic.snapshot(game.hands[seat], own_books, opponents, self._active, self._outcome, len(game.pond))
        if self._others_turn:
            return [snapshot, classic.YOUR_TURN if game.active == seat else self._others_turn]
        return [snapshot]


def _result(match: Match) -> bytes:
    winners = [match.names[seat] for seat in match.game.winners()]
    result: dict[str, Any] = {"winners": winners, "losers": [name for name in match.names if name not in winners]}
    if match.game.ending == "disconnection":
        result["reason"] = "disconnection"
    return encoded("GameResult", result)
