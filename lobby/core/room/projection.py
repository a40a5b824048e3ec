"""Builds what each viewer is shown of a room.

A view is built up from named fields, never by deleting secrets from a copy of the state. Hidden cards are read in
three places only: `_own_part`, `events_for` and `_result`.
"""

from functools import cached_property

from msgspec.structs import replace

from game.cards import RANKS
from game.knowledge import certainties
from game.view import seat_view
from lobby.core.limits import Policy
from lobby.core.room import play, timers
from lobby.core.room.history import Logged
from lobby.core.room.state import Match, Member, Room
from lobby.core.room.transaction import Transaction
from lobby.protocol import views
from lobby.protocol.events import Event, Left, Moved
from lobby.protocol.resumable import Update, encode


class Projection:
    """The frames that tell resumable clients of one transaction."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def for_member(self, viewer: Member, *, arrived: bool) -> list[str]:
        return [encode(update(self._tx.room, self._public, viewer, 0 if arrived else self._tx.seq_before))]

    def for_leaver(self, viewer: Member) -> list[str]:
        """The events as far as the one that took this viewer out, and no room."""
        told = []
        for event in events_for(viewer, self._tx.room.history.after(self._tx.seq_before)):
            told.append(event)
            if isinstance(event, Left | Moved) and event.name == viewer.name:
                break
        return [encode(Update(told, None))]

    @cached_property
    def _public(self) -> views.Room:
        return public_view(self._tx.room, self._tx.policy)


def listing(room: Room) -> views.Listing:
    return views.Listing(
        lobby_id=room.code,
        player_count=sum(not member.lapsed for member in room.seats),
        max_players=room.settings.max_players,
        leader=room.leader,
        rules=room.settings.rules,
        playing=room.running is not None,
        locked=room.settings.locked,
        kept=room.settings.kept,
    )


def public_view(room: Room, policy: Policy) -> views.Room:
    return views.Room(
        code=room.code,
        seq=room.history.seq,
        you="",
        leader=room.leader,
        phase="playing" if room.running else "waiting",
        settings=room.settings,
        rules=room.rules,
        rematch=room.rematch,
        seats=[_seat(room, member, policy) for member in room.seats],
        watchers=[
            views.Watcher(member.name, member.present, member.avatar, member.colour, member.role == "queued")
            for member in room.members
            if member.role != "seated"
        ],
        game=None if room.match is None else _public_game(room, room.match),
        tournament=room.tournament or None,
        absent=[views.Regular(each.name, each.avatar, each.wins) for each in room.absent_regulars],
    )


def update(room: Room, public: views.Room, viewer: Member, after: int) -> Update:
    """The room as this viewer sees it, and what has happened since event `after`, or since they entered."""
    after = min(max(after, viewer.entered - 1), room.history.seq)
    game = public.game
    if game and room.match and viewer.seat is not None:
        game = _own_part(game, room.match, viewer.seat, helper=viewer.helper)
    view = replace(public, you=viewer.name, game=game, handover=viewer.handover, host=room.is_host(viewer))
    if viewer.name == room.leader and (room.bans or room.screen_key):
        view = replace(view, banned=[ban.name for ban in room.bans], screen_key=room.screen_key)
    return Update(events_for(viewer, room.history.after(after)), view, gap=not room.history.reaches(after))


def events_for(viewer: Member, logged: list[Logged]) -> list[Event]:
    return [
        replace(line.event, cards=line.secret) if line.secret and line.author == viewer.entered else line.event
        for line in logged
    ]


def _seat(room: Room, member: Member, policy: Policy) -> views.Seat:
    return views.Seat(
        name=member.name,
        kind="human" if member.person else "bot",
        present=member.present,
        ready=play.is_ready(room, member),
        wins=member.wins,
        avatar=member.avatar,
        colour=member.colour,
        level=member.level,
        program=member.person is not None and member.person.program,
        helper=member.helper,
        stand_in=room.automatic(member) == "stand_in" and room.running is not None,
        away_until=timers.grace_deadline(member, policy),
        reclaimable=member.owner is not None,
    )


def _public_game(room: Room, match: Match) -> views.Game:
    game, names = match.game, match.names
    return views.Game(
        number=match.number,
        turn=len(game.moves),
        active=None if game.active is None else names[game.active],
        deadline=timers.turn_deadline(room),
        deck_size=len(game.pond),
        rules=game.rules,
        last_round=game.last_round is not None,
        seal=match.seal,
        players=[
            views.Player(name, len(hand), [book[0][0] for book in books])
            for name, hand, books in zip(names, game.hands, game.books, strict=True)
        ],
        result=_result(room, match),
        restored=match.restored,
        faces=match.faces or room.settings.faces,
        words=match.words if match.faces else room.settings.words,
        paused=room.paused,
        skippable=(skippable := play.only_bots_are_left(room)),
        skipping=skippable and match.skipping,
        word_deck=match.word_deck,
        quiz=match.quiz,
    )


def _result(room: Room, match: Match) -> views.Result | None:
    game, names = match.game, match.names
    if game.ending is None:
        return None
    return views.Result(
        winners=[names[seat] for seat in game.winners()],
        reason=game.ending,
        leavers=[names[seat] for seat in game.leavers],
        salt=match.salt,
        deck=" ".join(game.deck),
        replay=match.replay if room.archives(match) else "",
    )


def _own_part(public: views.Game, match: Match, seat: int, *, helper: bool) -> views.Game:
    game = match.game
    hand = list(game.hands[seat])
    legal = public.legal
    if game.active == seat and not public.paused:
        targets = [match.contestants[target].name for target in game.targets(seat)]
        legal = views.Legal(targets, game.rules.askable(hand))
    hints = _hints(match, seat) if helper and not game.ending else []
    own = replace(public, seat=seat, hand=hand, legal=legal, hints=hints)
    if scorecard := match.scorecards.get(seat):
        return replace(own, answer=scorecard.latest, missed=list(scorecard.missed))
    return own


def _hints(match: Match, seat: int) -> list[views.Hint]:
    view = seat_view(match.game, seat)
    askable = view.rules.askable(view.hand)
    return [
        views.Hint(
            name=match.contestants[other].name,
            holds=sorted(certain.holds, key=lambda held: (RANKS.index(held[0]), held)),
            lacks=[wanted for wanted in askable if wanted in certain.lacks],
        )
        for other, certain in enumerate(certainties(view))
        if other != seat
    ]
