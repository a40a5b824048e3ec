"""One telnet player's session: their client, and the lines that they are sent as the room changes."""

from collections.abc import Callable, Iterator

from game.cards import RANKS
from lobby.clients.narration import room_status
from lobby.clients.narration import tournament as tournament_text
from lobby.clients.narration.events import missed_words, scores, sentence
from lobby.clients.narration.wording import Wording, counted, joined
from lobby.clients.resumable_client import ResumableClient
from lobby.clients.telnet import quiz
from lobby.clients.transport import Connector
from lobby.protocol import events
from lobby.protocol.refusals import Refused
from lobby.protocol.resumable import Update
from lobby.protocol.tournament_views import Tournament
from lobby.protocol.views import Game, Room

START_HINT = "Type play to play the computer, create to open a room, join and a code, list to see open rooms, or help."
LEADING_ROWS = 10
"""A watcher is told of changes in so many rows of the standings. `who` shows them all."""
_RULE_SETTINGS = {"rules", "faces", "deck", "flipped", "quiz"}


class Session:
    def __init__(self, write: Callable[..., None], connect: Connector, name: str, site: str | None) -> None:
        self.write = write
        self.client = ResumableClient(
            connect, name, on_update=self._on_update, on_notice=self._tell, on_tournament=self._on_tournament
        )
        self.finished = False
        self.question: quiz.Question | None = None
        """What a quiz has asked this player, until the turn that it was asked on is over."""
        self._site = site
        self._shown: Room | None = None

    @property
    def room(self) -> Room:
        if self.client.room is None:
            raise Refused("not_in_game" if self.client.tournament else "not_in_room")
        return self.client.room

    @property
    def game(self) -> Game:
        """The running game. Raises `Refused` unless this player is in it."""
        room = self.room
        if (game := room_status.running(room)) is None:
            raise Refused("not_in_game")
        if all(player.name != room.you for player in game.players):
            raise Refused("not_seated")
        return game

    def invitation(self, room: Room) -> str:
        if room.tournament:
            return f"You are {room.you}, at table {room.code} of tournament {room.tournament}."
        link = f" In a browser it is {self._site}/r/{room.code}" if self._site else ""
        return f"You are {room.you}, in room {room.code}, spelled {' '.join(room.code)}.{link}"

    def _tell(self, *lines: str) -> None:
        if lines and not self.finished:
            self.write(*lines)

    def _on_tournament(self, before: Tournament | None, now: Tournament | None) -> None:
        self._tell(*_tournament_lines(before, now) if now else [START_HINT])

    def _on_update(self, update: Update) -> None:
        before, self._shown = self._shown, update.room
        moved = before and update.room and before.code != update.room.code
        game = update.room.game if update.room else None
        if self.question and (moved or game is None or not self.question.is_open(game)):
            self.question = None
        self._tell(*self._update_lines(update, None if moved else before))

    def _update_lines(self, update: Update, before: Room | None) -> Iterator[str]:
        room = update.room
        dealt = any(isinstance(event, events.Started) for event in update.events)
        if room and before is None:
            yield from (self.invitation(room), room_status.rules(room), *room_status.people(room))
            if any(watcher.queued for watcher in room.watchers if watcher.name == room.you):
                yield "A game is being played. You will get a seat when it ends, if one is free."
        if room and room.game and not room.game.waits and dealt:
            yield "This game won't wait if you all go away: too many games are waiting already."
        if update.gap:
            yield "You missed some of what happened."
        if room and room.game and before and before.game:
            yield from quiz.verdict_lines(before.game, room.game)
        if known := room or before:
            wording = Wording.of(before if dealt and before else known)  # Each deal has words of its own.
            for event in update.events:
                if isinstance(event, events.Started):
                    wording = Wording.of(known)
                if before or not isinstance(event, events.Joined):  # A newcomer has just been told who is here.
                    yield from _event_lines(event, wording, room)
        if room is None:
            yield "You have no table now." if self.client.tournament else f"You are no longer in a room. {START_HINT}"
        elif game := room_status.running(room):
            yield from _turn_lines(room, game, room_status.running(before) if before else None)
        elif (advice := _advice(room)) != (_advice(before) if before and before.phase == "waiting" else None):
            yield advice


def _tournament_lines(before: Tournament | None, now: Tournament) -> Iterator[str]:
    yield from tournament_text.changes(before, now)
    if now.role == "watcher":
        rows = list(tournament_text.standings(now, LEADING_ROWS))
        if before is None or rows != list(tournament_text.standings(before, LEADING_ROWS)):
            yield from rows if now.round else rows[:1]
    if now.phase == "finished" and (before is None or before.phase != "finished"):
        yield "Type who for the standings, or leave."


def _event_lines(event: events.Event, wording: Wording, room: Room | None) -> Iterator[str]:
    yield sentence(event, wording)
    if room and room.game and isinstance(event, events.Ended) and room.game.result:
        yield scores(room.game.players, wording)
        if room.game.word_deck and room.game.missed:
            yield missed_words(room.game.word_deck.entries[RANKS.index(rank)] for rank in room.game.missed)
    if room and isinstance(event, events.Configured):
        if _RULE_SETTINGS.intersection(event.changed):
            yield room_status.rules(room)
        if set(event.changed) - _RULE_SETTINGS:
            yield room_status.settings(room)


def _turn_lines(room: Room, game: Game, before: Game | None) -> Iterator[str]:
    """The hand is shown at the deal and before each of one's own asks, and never for a line of chat."""
    dealt = before is None or before.number != game.number
    if before and not dealt and before.turn == game.turn and not (before.paused and not game.paused):
        return
    wording = Wording.of(room)
    if game.legal.ranks or (dealt and game.hand):
        yield from room_status.hand(game, wording)
    if game.legal.ranks:
        seconds = room.settings.turn_seconds
        clock = f" You have {counted(seconds, 'second')}." if seconds else ""
        example = f"ask {game.legal.targets[0]} for {wording.wanted(game.legal.ranks[0])}"
        first_round = game.number == 1 and game.turn < len(game.players)
        how = f"Type something like: {example}" if first_round else f"Ask {joined(game.legal.targets, 'or')}."
        yield f"Your turn.{clock} {how}"
    elif before is None or dealt or before.active != game.active:
        yield room_status.whose_turn(game, wording)


def _advice(room: Room) -> str:
    """What to do next, between games."""
    if room.tournament:
        return "Type who for the standings."
    own = next((seat for seat in room.seats if seat.name == room.you), None)
    if own is None:
        return "You are watching. Type sit to take a seat."
    if room.leader != room.you:
        return f"Waiting for {room.leader} to start." if own.ready else "Type again when you are ready for a game."
    if len(room.seats) == 1:
        return "Give others the code, or type bot to add a bot. Then type start."
    if room.rematch:
        return "Waiting for everyone to be ready."
    return "Type again for another game." if room.game else "Type start when everyone is here."
