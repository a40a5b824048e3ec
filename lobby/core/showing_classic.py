"""What a change looks like to the classic players in the room, who get no events and no pictures."""

from functools import cached_property
from typing import Any

from game import engine
from lobby.core.change import Change
from lobby.core.room import Match, Member
from lobby.protocol import classic, events
from lobby.protocol.framing import frame

_ROSTER_EVENTS = (events.Joined, events.Seated, events.Left, events.Leads)


class ClassicNews:
    """What all viewers' frames share is worked out once."""

    def __init__(self, change: Change) -> None:
        self._room = change.room
        self._was_running = change.running_before
        self._events = [line.event for line in change.room.history.after(change.seq_before)]
        self._kinds = set(map(type, self._events))

    def frames(self, viewer: Member, *, arrived: bool) -> list[str]:
        """For someone who is in the room after the change."""
        frames = []
        if arrived:
            lobby = {"lobby_id": self._room.code, **self._roster, "max_players": self._room.settings.max_players}
            frames.append(frame("LobbyJoined", lobby))
        elif not self._was_running and self._roster_changed:
            frames.append(frame("LobbyUpdated", self._roster))
        if events.Started in self._kinds:
            frames.append(classic.GAME_STARTED)
        return frames + self._play(viewer)

    def farewell(self, viewer: Member) -> list[str]:
        """For someone who no longer is: whatever sends their client back to its menu."""
        why = next((e.why for e in self._events if isinstance(e, events.Left) and e.name == viewer.name), None)
        if why == "finished" and self._room.match:
            return [*self._play(viewer), _result(self._room.match)]
        if why == "left":
            return [classic.LOBBY_LEFT]
        return [classic.GAME_ABORTED if self._was_running else frame("LobbyUpdated", self._roster)]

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
    def _table(self) -> tuple[list[classic.Opponent], dict[str, Any] | None]:
        """Each seat as the others see it, and how the last ask went."""
        assert self._room.match
        game, names = self._room.match.game, self._room.match.names
        table = [
            classic.Opponent(name, len(hand), list(map(classic.book, books)))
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
