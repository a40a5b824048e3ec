"""The facts of a room's game, from its deal to its end. A class's name is its stored tag."""

from game import engine
from game.seal import seal
from lobby.core import word_decks
from lobby.core.mismatch import Mismatch
from lobby.core.room.facts import Fact
from lobby.core.room.quiz import Scorecard, also_right
from lobby.core.room.state import Contestant, Match, Room
from lobby.protocol import events
from lobby.protocol.decks import Words
from lobby.protocol.views import Graded


class Dealt(Fact, frozen=True):
    deck: str
    first: int
    salt: str
    seal: str
    replay: str
    reserve: bool = False
    entries: tuple[Words, ...] = ()
    """Those of the room's word deck that the ranks show."""
    waits: bool = True

    def apply(self, room: Room, at: int) -> None:
        seats = room.seats
        game = engine.Game(room.rules, len(seats), self.deck.split(), self.first, reserve=self.reserve)
        if room.running or self.seal != seal(self.salt, game.deck):
            raise Mismatch("the deal doesn't match its seal")
        for seat, member in enumerate(seats):
            member.seat, member.has_played = seat, member.person is not None
        number = room.match.number + 1 if room.match else room.practice.game if room.practice else 1
        match = Match(number, tuple(map(Contestant.of, seats)), game, self.salt, self.seal, self.replay, at, at)
        match.faces, match.waits = room.settings.faces, self.waits
        if self.entries and room.word_deck:
            match.word_deck = word_decks.for_a_game(room.word_deck, self.entries, room.settings)
            match.quiz = room.settings.quiz if match.word_deck.kind == "two_sided" else "off"
            if match.quiz != "off":
                match.also_right = also_right(match.words, room.entries_as_shown)
            room.word_deck = word_decks.after_playing(room.word_deck, self.entries)
        room.match, room.rematch = match, False
        room.history.add(events.Started(room.history.next, number, tuple(match.names), match.names[self.first]))
        _add_game_events(room, match, game.events)


class Played(Fact, frozen=True):
    """An ask, and why the server made it if no person did."""

    move: engine.Move
    automatic: events.Automatic | None = None

    def apply(self, room: Room, at: int) -> None:
        match = _running(room)
        if self.automatic:
            match.automatic.append(len(match.game.moves))
        else:
            room.played_in, room.keep_pending = True, False
        happened = match.game.play(self.move)
        match.turn_since = at
        _add_game_events(room, match, happened, self.automatic)


class Answered(Fact, frozen=True):
    """It adds no event, since the rank is of a card that only this seat has seen."""

    seat: int
    answer: Graded

    def apply(self, room: Room, at: int) -> None:
        match = room.match if room.match and room.questions else _running(room)
        earlier = match.scorecards.get(self.seat)
        if earlier is None or earlier.latest.turn != self.answer.turn:
            match.turn_since = at  # So that being wrong costs no time. Only once, or a turn could last for ever.
        match.scorecards.setdefault(self.seat, Scorecard(self.answer)).add(self.answer)


class CalledLastRound(Fact, frozen=True):
    def apply(self, room: Room, at: int) -> None:
        _running(room).game.call_last_round()
        room.history.add(events.LastRound(room.history.next))


class GamePaused(Fact, frozen=True):
    def apply(self, room: Room, at: int) -> None:
        _running(room).paused_at = at
        room.history.add(events.GamePaused(room.history.next))


class GameResumed(Fact, frozen=True):
    def apply(self, room: Room, at: int) -> None:
        match = _running(room)
        match.turn_since, match.paused_at = min(at, match.turn_since + at - (match.paused_at or at)), None
        room.history.add(events.GameResumed(room.history.next))


class Skipped(Fact, frozen=True):
    def apply(self, room: Room, at: int) -> None:
        _running(room).skipping = True


class Stopped(Fact, frozen=True):
    leavers: tuple[int, ...] = ()
    as_it_stands: bool = False

    def apply(self, room: Room, at: int) -> None:
        match = _running(room)
        if self.as_it_stands:
            match.game.score_as_it_stands()
        else:
            match.game.stop(self.leavers)
        match.turn_since = at
        _add_game_events(room, match, [])


def _running(room: Room) -> Match:
    if (match := room.running) is None:
        raise Mismatch("no game is running")
    return match


def _add_game_events(
    room: Room, match: Match, happened: list[engine.Event], automatic: events.Automatic | None = None
) -> None:
    """Turn the engine's events into the room's. If the game has ended, also count the wins and drop the stand-ins."""
    history, dealt_in = room.history, match.contestants
    for event in happened:
        seq = history.next
        if isinstance(event, engine.Asked):  # Recovery replays every ask, and `match` would take twice as long.
            asker, target = dealt_in[event.asker].name, dealt_in[event.target].name
            history.add(events.Asked(seq, asker, target, event.rank, len(event.cards), automatic))
        elif isinstance(event, engine.Drew):
            name, shown = dealt_in[event.seat].name, event.cards if event.why == "lucky" else ()
            history.add(events.Drew(seq, name, len(event.cards), event.why, shown), room[name].entered, event.cards)
        else:
            history.add(events.Booked(seq, dealt_in[event.seat].name, event.cards[0][0]))
    if match.game.ending:
        gone = [each.seat for each in room.seats if each.seat is not None and not (each.person or each.level)]
        match.game.note_leavers(gone, removed=match.removed)
        winners = match.game.winners()
        room.records = [each for each in room.records if each.person or each.level]
        for record in room.records:
            record.held_seat = None
        for member in room.seats:
            member.wins += member.seat in winners and not match.restored
            member.ready = member.person is None
        history.add(events.Ended(history.next, tuple(dealt_in[seat].name for seat in winners), match.game.ending))
