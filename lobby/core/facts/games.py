"""Facts about the game. Each goes through the engine, which refuses one that the rules don't allow."""

from game import engine
from game.cards import Rank
from game.seal import seal
from lobby.core.facts.base import Base, Mismatch
from lobby.core.room import Contestant, Match, Member, Room
from lobby.protocol import events


class Dealt(Base, frozen=True):
    deck: str
    first: int
    salt: str
    seal: str
    replay: str

    def apply(self, room: Room, at: int) -> None:
        seats = room.seats
        game = engine.Game(room.rules, len(seats), self.deck.split(), self.first)
        if room.running or self.seal != seal(self.salt, game.deck):
            raise Mismatch("the deal doesn't match its seal")
        for seat, member in enumerate(seats):
            member.seat = seat
        number = room.match.number + 1 if room.match else 1
        match = Match(number, tuple(map(_contestant, seats)), game, self.salt, self.seal, self.replay, at, at)
        room.match, room.rematch = match, False
        room.history.add(events.Started(room.history.next, number, tuple(match.names), match.names[self.first]))
        _tell(room, match, game.events)


class Played(Base, frozen=True):
    asker: int
    target: int
    rank: Rank
    caught: int
    automatic: events.Automatic | None = None

    def apply(self, room: Room, at: int) -> None:
        match = _running(room)
        if self.automatic:
            match.automatic.append(len(match.game.moves))
        happened = match.game.ask(self.asker, self.target, self.rank)
        if match.game.moves[-1].caught != self.caught:
            raise Mismatch("an ask catches a different number of cards")
        match.turn_since = at
        _tell(room, match, happened, self.automatic)


class CalledLastRound(Base, frozen=True):
    def apply(self, room: Room, at: int) -> None:
        _running(room).game.call_last_round()
        room.history.add(events.LastRound(room.history.next))


class Stopped(Base, frozen=True):
    leavers: tuple[int, ...] = ()

    def apply(self, room: Room, at: int) -> None:
        match = _running(room)
        match.game.stop(self.leavers)
        match.turn_since = at
        _tell(room, match, [])


def _running(room: Room) -> Match:
    if room.running is None:
        raise Mismatch("no game is running")
    return room.running


def _contestant(member: Member) -> Contestant:
    if member.person is None:
        return Contestant(member.name, member.level)
    return Contestant(member.name, None, member.person.account, member.person.program)


def _tell(room: Room, match: Match, happened: list[engine.Event], automatic: events.Automatic | None = None) -> None:
    """Turn the engine's events into the room's, and settle the scores if they ended the game."""
    history, names = room.history, match.names
    for event in happened:
        match event:
            case engine.Asked(asker, target, rank, cards):
                history.add(events.Asked(history.next, names[asker], names[target], rank, len(cards), automatic))
            case engine.Drew(seat, cards, why):
                drew = events.Drew(history.next, names[seat], len(cards), why, cards if why == "lucky" else ())
                history.add(drew, room[names[seat]].entered, cards)
            case engine.Booked(seat, cards):
                history.add(events.Booked(history.next, names[seat], cards[0][0]))
    if match.game.ending:
        winners = match.game.winners()
        room.members = [member for member in room.members if member.person or member.level]
        for member in room.seats:
            member.wins += member.seat in winners and not match.restored
            member.ready = member.person is None
        history.add(events.Ended(history.next, tuple(names[seat] for seat in winners), match.game.ending))
