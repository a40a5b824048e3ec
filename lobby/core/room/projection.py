"""Builds what each viewer is shown of a room, in the parts that `lobby.protocol.update_parts` describes.

A view is built up from named fields, never by deleting secrets from a copy of the state. Hidden cards are read in
three places only: `own_game`, `events_for` and `_result`.
"""

from msgspec.structs import asdict, replace

from game.cards import RANKS
from game.knowledge import certainties
from game.view import seat_view
from lobby.core import word_decks
from lobby.core.limits import Policy
from lobby.core.room import leader, play, timers
from lobby.core.room.history import Logged
from lobby.core.room.state import Match, Member, Room
from lobby.protocol import update_parts, views
from lobby.protocol.events import Event, Left
from lobby.protocol.resumable import Update

_NO_ASKS = views.Legal()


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


def view(room: Room, policy: Policy, viewer: Member | None = None) -> views.Room:
    """All the parts as one. With no viewer it has only what is public, for pages and admin."""
    game, lasting, changing = None, lasting_game(room), changing_game(room)
    if room.match and lasting and changing:
        own = (viewer and own_game(room, viewer)) or update_parts.OwnGame()
        game = views.Game(room.match.number, **asdict(lasting), **asdict(changing), **asdict(own))
    you = own_room(room, viewer) if viewer else update_parts.OwnRoom()
    return views.Room(seq=room.history.seq, game=game, **asdict(lasting_room(room, policy)), **asdict(you))


def catching_up(room: Room, policy: Policy, viewer: Member, after: int) -> Update:
    """With the events after number `after`, but none from before this viewer came in."""
    after = min(max(after, viewer.entered - 1), room.history.seq)
    told = events_for(viewer, room.history.after(after))
    return Update(told, view(room, policy, viewer), gap=not room.history.reaches(after))


def for_leaver(room: Room, viewer: Member, after: int) -> Update:
    """The events as far as the one that took this viewer out, and no room."""
    told = []
    for event in events_for(viewer, room.history.after(after)):
        told.append(event)
        if isinstance(event, Left) and event.name == viewer.name:
            break
    return Update(told, None)


def lasting_room(room: Room, policy: Policy) -> update_parts.LastingRoom:
    return update_parts.LastingRoom(
        code=room.code,
        leader=room.leader,
        phase="playing" if room.running else "waiting",
        settings=room.settings,
        rules=room.rules,
        rematch=room.rematch,
        seats=[_seat(room, member, policy) for member in room.seats],
        watchers=[
            views.Watcher(each.name, each.present, each.avatar, each.colour, each.state == "queued", each.wins)
            for each in room.members
            if each.state != "seated"
        ],
        tournament=room.tournament or None,
        keep_pending=room.keep_pending,
        labels=room.labels,
        practice=views.Practice(room.practice.homework, room.questions) if room.practice else None,
        absent=[views.Regular(each.name, each.avatar, each.wins) for each in room.absent_regulars],
    )


def own_room(room: Room, viewer: Member) -> update_parts.OwnRoom:
    leads = viewer.name == room.leader
    others = (*room.members, *room.absent_regulars) if leads and not room.is_host(viewer) else ()
    return update_parts.OwnRoom(
        you=viewer.name,
        host=room.is_host(viewer),
        banned=leader.liftable_bans(room, viewer) if leads else [],
        withheld={each.name: lacks for each in others if (lacks := leader.withheld(room, viewer, each.name))},
        screen_key=room.screen_key if leads else "",
    )


def lasting_game(room: Room) -> update_parts.LastingGame | None:
    if (match := room.match) is None:
        return None
    deck = match.word_deck
    return update_parts.LastingGame(
        rules=match.game.rules,
        last_round=match.game.last_round is not None,
        seal=match.seal,
        result=_result(room, match),
        restored=match.restored,
        faces=match.faces or room.settings.faces,
        paused=room.paused,
        word_deck=word_decks.as_shown(deck, room.settings).on_the_wire(compact=True) if deck else None,
        quiz=match.quiz,
        also_right=match.also_right,
        waits=match.waits or room.settings.kept or room.practice is not None,
    )


def changing_game(room: Room) -> update_parts.ChangingGame | None:
    if (match := room.match) is None:
        return None
    game = match.game
    return update_parts.ChangingGame(
        turn=len(game.moves),
        active=None if game.active is None else match.contestants[game.active].name,
        deadline=timers.turn_deadline(room),
        deck_size=len(game.pond),
        players=[
            views.Player(contestant.name, len(hand), [book[0][0] for book in books] if books else [])
            for contestant, hand, books in zip(match.contestants, game.hands, game.books, strict=True)
        ],
        skippable=(skippable := play.only_bots_are_left(room)),
        skipping=skippable and match.skipping,
    )


def own_game(room: Room, viewer: Member) -> update_parts.OwnGame | None:
    match, seat = room.match, viewer.seat
    if match is None or seat is None:
        return update_parts.OwnGame() if match else None
    game, scorecard, legal = match.game, match.scorecards.get(seat), _NO_ASKS
    if game.active == seat and match.paused_at is None:
        targets = [match.contestants[target].name for target in game.targets(seat)]
        legal = views.Legal(targets, game.rules.askable(game.hands[seat]))
    return update_parts.OwnGame(
        seat=seat,
        hand=game.hands[seat],
        legal=legal,
        hints=_hints(match, seat) if viewer.helper and not game.ending else [],
        answer=scorecard.latest if scorecard else None,
        missed=list(scorecard.missed) if scorecard else [],
    )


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
        reclaimable=member.person is None and room.holder_of(member) is not None,
    )


def _result(room: Room, match: Match) -> views.Result | None:
    game, names = match.game, match.names
    if game.ending is None:
        return None
    deck = match.word_deck
    hides_uploads = deck is not None and word_decks.as_shown(deck, room.settings) != deck
    return views.Result(
        winners=[names[seat] for seat in game.winners()],
        reason=game.ending,
        leavers=[names[seat] for seat in game.leavers],
        salt=match.salt,
        deck=" ".join(game.deck),
        replay=match.replay if room.archives(match) and not hides_uploads else "",
    )


def _hints(match: Match, seat: int) -> list[views.Hint]:
    seen = seat_view(match.game, seat)
    askable = seen.rules.askable(seen.hand)
    return [
        views.Hint(
            name=match.contestants[other].name,
            holds=sorted(certain.holds, key=lambda held: (RANKS.index(held[0]), held)),
            lacks=[wanted for wanted in askable if wanted in certain.lacks],
        )
        for other, certain in enumerate(certainties(seen))
        if other != seat
    ]
