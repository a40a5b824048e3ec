"""Builds the frames of the classic dialect, which has no events and no view of a room: only rosters and snapshots."""

from functools import cached_property
from typing import Any

from game import engine
from lobby.core.room.state import Match, Member
from lobby.core.room.transaction import Transaction
from lobby.protocol import events
from lobby.protocol.classic import codec as classic
from lobby.protocol.classic.frames import Opponent
from lobby.protocol.framing import frame

_ROSTER_EVENTS = (events.Joined, events.Seated, events.Left, events.Leads, events.Renamed)


class ClassicProjection:
    """The frames that tell classic clients of one transaction. What they share is worked out once, if it is needed."""

    def __init__(self, tx: Transaction) -> None:
        self._room, self._was_running, self._seq_before = tx.room, tx.running_before, tx.seq_before

    def for_member(self, viewer: Member, *, arrived: bool) -> list[str]:
        frames = []
        if arrived:
            lobby = {"lobby_id": self._room.code, **self._roster, "max_players": self._room.settings.max_players}
            frames.append(frame("LobbyJoined", lobby))
        elif not self._was_running and self._roster_changed:
            frames.append(frame("LobbyUpdated", self._roster))
        if events.Started in self._kinds:
            frames.append(classic.GAME_STARTED)
        return frames + self._play(viewer)

    def for_leaver(self, viewer: Member) -> list[str]:
        """Whatever sends this viewer's client back to its menu."""
        why = next((e.why for e in self._events if isinstance(e, events.Left) and e.name == viewer.name), None)
        if why == "finished" and self._room.match:
            return [*self._play(viewer), _result(self._room.match)]
        if why == "left":
            return [classic.LOBBY_LEFT]
        return [classic.GAME_ABORTED if self._was_running else frame("LobbyUpdated", self._roster)]

    @cached_property
    def _events(self) -> list[events.Event]:
        return [line.event for line in self._room.history.after(self._seq_before)]

    @cached_property
    def _kinds(self) -> set[type[events.Event]]:
        return set(map(type, self._events))

    @cached_property
    def _roster(self) -> dict[str, Any]:
        players = [classic.player(member.name, bot=member.person is None) for member in self._room.seats]
        return {"leader": self._room.leader, "players": players}

    @cached_property
    def _roster_changed(self) -> bool:
        return any(isinstance(e, _ROSTER_EVENTS) and getattr(e, "role", "") != "watcher" for e in self._events)

    def _play(self, viewer: Member) -> list[str]:
        match, seat = self._room.match, viewer.seat
        if match is None or seat is None or self._kinds.isdisjoint((events.Started, events.Asked)):
            return []
        game = match.game
        table, outcome = self._table
        active = "" if game.active is None else table[game.active].name
        opponents = table[:seat] + table[seat + 1 :]
        own_books = table[seat].completed_books
        frames = [classic.snapshot(game.hands[seat], own_books, opponents, active, outcome, len(game.pond))]
        if active and not (game.moves and game.moves[-1].asker == game.active):
            frames.append(classic.YOUR_TURN if game.active == seat else frame("PlayerTurn", {"OtherTurn": active}))
        return frames

    @cached_property
    def _table(self) -> tuple[list[Opponent], dict[str, Any] | None]:
        """Each seat as the others see it, and how the last ask went."""
        assert self._room.match
        game, names = self._room.match.game, self._room.match.names
        table = [
            Opponent(name, len(hand), list(map(classic.book, books)))
            for name, hand, books in zip(names, game.hands, game.books, strict=True)
        ]
        ask = next((event for event in reversed(game.events) if isinstance(event, engine.Asked)), None)
        return table, classic.outcome(names[ask.asker], names[ask.target], ask.rank, ask.cards) if ask else None


def _result(match: Match) -> str:
    winners = [match.names[seat] for seat in match.game.winners()]
    result: dict[str, Any] = {"winners": winners, "losers": [name for name in match.names if name not in winners]}
    if match.game.ending == "disconnection":
        result["reason"] = "disconnection"
    return frame("GameResult", result)
