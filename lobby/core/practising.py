"""Handles `PlayHomework` and `Practise`, which open a room of practice in place of the sender's last one."""

from contextlib import suppress

from game.cards import RANKS
from lobby.core import word_decks
from lobby.core.messages import Assignment, Checked
from lobby.core.room import play, practice, seating
from lobby.core.room.state import PlayerId, Practice, Room
from lobby.core.sessions import Session
from lobby.core.state import LobbyState, RoomFailed
from lobby.core.tournament import missed_words
from lobby.core.tournament.state import Tournament
from lobby.protocol.commands import PlayHomework, Practise
from lobby.protocol.decks import Deck, Entry
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Quiz


def start(state: LobbyState, session: Session, command: PlayHomework | Practise, checked: Checked) -> None:
    person, own = session.person, state.room_of(session.person.player)
    if own and not own.practice:
        raise Refused("already_in_room")
    if isinstance(command, PlayHomework):
        if not (isinstance(checked, Assignment) and person.pupil):
            raise Refused("homework_not_found")
        if own and own.practice and own.practice.homework == checked.homework and own.unfinished:
            return  # A second tap or a second tab goes on with the same game.
        _open(state, session, checked)
    elif not command.seat and own and own.unfinished:
        raise Refused("in_game")
    else:
        seat = (checked if isinstance(checked, str) else "") if command.seat else person.player
        _open(state, session, _missed_by(state, seat))


def _open(state: LobbyState, session: Session, assignment: Assignment) -> None:
    """A pupil's games count against the pupil and not their address, which a whole school may share."""
    person, directory = session.person, state.directory
    deals, dealer = (state.pupil_deals, str(person.pupil)) if person.pupil else (state.deals, session.address)
    if not deals.allows(dealer, state.now):
        raise Refused("rate_limited")
    own = state.room_of(person.player)
    number = own.match.number + 1 if own and own.match else 1
    for room in _making_way(state, session, own):
        with suppress(RoomFailed), state.transaction(room) as tx:
            tx.moving = frozenset({person.player})
            seating.close(tx, "idle")
    if state.policy.address_limits:
        deals.spend(dealer, state.now)
    settings = practice.settings_for(assignment.deck, assignment.ranks, assignment.quiz)
    room = Room(directory.unused_code(state.rng), session.address, settings, state.now, state.now)
    room.practice, room.word_deck = Practice(person.pupil, assignment.homework, number), assignment.deck
    room.school_class = person.school_class if assignment.homework else ""
    try:
        with state.transaction(room, commanded=True) as tx:
            seating.enter(tx, session.nickname, person, "seated")
            seating.enter_bot(tx, "easy")
            play.deal(tx)
    finally:
        state.outcome.deliveries += state.sessions.cancel_move(person.player)


def _making_way(state: LobbyState, session: Session, own: Room | None) -> list[Room]:
    """The rooms to close first. A pupil has one at most, however many player ids they use."""
    person, directory = session.person, state.directory
    theirs = {room.code: room for room in (own, *directory.pupils.under(str(person.pupil))) if room}
    if theirs:
        return list(theirs.values())
    if person.pupil:
        return directory.space_for_a_pupil()
    if deserted := directory.room_to_evict(session.address):
        return [deserted]
    directory.check_for_space(session.address)
    return []


def _missed_by(state: LobbyState, player: PlayerId) -> Assignment:
    found = None
    if tournament := state.tournament_of(player):
        found = _missed_in_a_tournament(tournament, player)
    elif room := state.room_of(player):
        found = _missed_in_a_room(room, player)
    if found is None:
        raise Refused("nothing_to_practise")
    deck, missed, quiz = found
    return Assignment("", *practice.narrowed(deck, missed), "type" if quiz == "type" else "pick")


def _missed_in_a_room(room: Room, player: PlayerId) -> tuple[Deck, list[Entry], Quiz] | None:
    match, seat = room.match, room.people[player].seat
    scorecard = match.scorecards.get(seat) if match and seat is not None else None
    if not (match and match.word_deck and scorecard and scorecard.missed):
        return None
    dealt = word_decks.as_shown(match.word_deck, room.settings)
    # The room may have had its deck flipped or changed since the game.
    whole = (room.word_deck, room.word_deck.flipped()) if room.word_deck else ()
    deck = next((each for each in whole if {entry.words for entry in each.entries} >= set(match.words)), dealt)
    missed = [dealt.entries[RANKS.index(rank)] for rank in scorecard.missed]
    return word_decks.as_shown(deck, room.settings), missed, match.quiz


def _missed_in_a_tournament(tournament: Tournament, player: PlayerId) -> tuple[Deck, list[Entry], Quiz] | None:
    """Words from the decks of earlier rounds are included if they are in the present deck's languages."""
    deck, settings = tournament.word_deck, tournament.options.settings
    if deck is None or deck.kind != "two_sided" or player not in tournament.entrants:
        return None
    deck, theirs = deck.flipped() if settings.flipped else deck, tournament.merged_with(tournament.holder(player))
    in_deck = {frozenset(entry.words): entry for entry in deck.entries}
    missed = []
    for tally in missed_words.tallies_missed_by(tournament, theirs):
        if entry := in_deck.get(frozenset(tally.entry.words)):
            missed.append(entry)
        elif sorted(tally.languages) == sorted(deck.languages):
            missed.append(Entry(tally.entry.id, tally.entry.cells[:: 1 if tally.languages == deck.languages else -1]))
    return (deck, missed, settings.quiz) if missed else None
