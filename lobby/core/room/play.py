"""Handlers that start a game and make its asks."""

from random import Random

from game.bots import bot_for
from game.cards import RANKS, new_deck
from game.engine import IllegalAsk, Move
from game.rules import MIN_PLAYERS
from game.seal import seal
from game.view import seat_view
from lobby.core import word_decks
from lobby.core.limits import Policy
from lobby.core.room import facts, game_facts, quiz
from lobby.core.room.state import Match, Member, Room
from lobby.core.room.transaction import Transaction
from lobby.protocol import commands
from lobby.protocol.refusals import Refused
from lobby.protocol.views import Graded


def start(tx: Transaction, leader: Member, command: commands.StartGame) -> None:
    room = tx.room
    present = [member for member in room.seats if member.present]
    if len(present) < MIN_PLAYERS:
        raise Refused("not_enough_players")
    if not all(is_ready(room, member) for member in present):
        raise Refused("not_ready")
    deal(tx)


def play_again(tx: Transaction, member: Member, command: commands.PlayAgain) -> None:
    tx.record(facts.CalledRematch() if member.name == tx.room.leader else facts.Readied(member.name, True))


def start_if_due(tx: Transaction) -> None:
    """Never in the transaction that ended a game, whose frames and archive row are built from the room's match."""
    due = automatic_start(tx.room, tx.policy)
    if due is not None and due <= tx.now and not tx.finished_match:
        deal(tx)


def automatic_start(room: Room, policy: Policy) -> int | None:
    """When a game starts by itself, if one will. It waits for anyone in their grace: nobody chose to leave them out."""
    if room.running or room.closed:
        return None
    expected = [member for member in room.members if member.state == "seated" and not member.lapsed]
    if len(expected) < MIN_PLAYERS or not room.attended or not all(m.present and is_ready(room, m) for m in expected):
        return None
    if room.rematch:
        return 0
    full = room.settings.auto_start and len(expected) == room.settings.max_players
    last = expected[-1]
    # A leader who can't resume expects what the Rust server does, where a bot in the last seat starts nothing.
    if full and last.seat is None and (last.person or room[room.leader].can_resume):
        return room.match.turn_since + policy.result_ms if room.match else 0
    return None


def is_ready(room: Room, member: Member) -> bool:
    """The leader has no ready flag: pressing Start counts as being ready."""
    return member.ready or member.name == room.leader


def hook(tx: Transaction, member: Member, command: commands.Hook) -> None:
    tx.record(game_facts.Played(_move(tx, member, command)))


def answer(tx: Transaction, member: Member, command: commands.Answer) -> None:
    match = tx.room.match
    if match and (questions := tx.room.questions):
        if (command.game, command.turn, command.rank) != (match.number, len(match.game.moves), questions[0]):
            raise Refused("stale_turn")
        _grade(tx, match, member, command)
        return
    move = _move(tx, member, command)
    if not match or match.quiz == "off" or _grade(tx, match, member, command):
        tx.record(game_facts.Played(move))


def _grade(tx: Transaction, match: Match, member: Member, command: commands.Answer) -> bool:
    """Records an answer, and returns whether it is right. One that lacks only an accent is."""
    assert match.word_deck
    assert member.seat is not None
    room, person, cards, place = tx.room, member.person, match.words, RANKS.index(command.rank[0])
    graded = Graded(RANKS[place], quiz.grade(command.text, cards[place], cards, room.entries_as_shown), command.turn)
    right, earlier, deck = graded.verdict != "wrong", match.scorecards.get(member.seat), match.word_deck
    first_try = earlier is None or earlier.is_first_try(graded)
    tx.record(game_facts.Answered(member.seat, graded))
    if first_try and deck.id and person and person.pupil and person.school_class == room.school_class:
        homework, entry = room.practice.homework if room.practice else "", deck.entries[place].id
        tx.answers.append(quiz.FirstTry(room.code, person.pupil, homework, deck.id, entry, match.replay, right, tx.now))
    return right


def _move(tx: Transaction, member: Member, command: commands.Asking) -> Move:
    """An ask must name the present turn, since it may be an old one sent again. One that is never resent needn't."""
    match = tx.room.running
    if match is None or (member.can_resume and (command.game, command.turn) != (match.number, len(match.game.moves))):
        raise Refused("stale_turn")
    if match.paused_at is not None:
        raise Refused("paused")
    if member.seat is None:
        raise Refused("not_your_turn")
    names = match.names
    target = names.index(command.target_name) if command.target_name in names else -1
    try:
        return match.game.move_for(member.seat, target, command.rank)
    except IllegalAsk as illegal:
        raise Refused(illegal.fault) from None


def ask_for(tx: Transaction, match: Match, seat: int) -> None:
    """Make the ask of a bot, a stand-in or a player who is out of time."""
    member = tx.room[match.names[seat]]
    bot = bot_for(member.level or "medium", tx.policy.simple_bot)
    # Seeded by the turn, so a bot decides the same after a restart.
    ask = bot(seat_view(match.game, seat), Random(f"{match.salt} {len(match.game.moves)}"))
    tx.record(game_facts.Played(match.game.move_for(seat, *ask), tx.room.automatic(member) or "clock"))


def call_last_round(tx: Transaction, leader: Member, command: commands.LastRound) -> None:
    if tx.room.running and tx.room.running.game.last_round is None:
        tx.record(game_facts.CalledLastRound())


def pause(tx: Transaction, leader: Member, command: commands.Pause) -> None:
    if not all(member.can_resume for member in tx.room.seats):  # Nothing could tell them when to ask again.
        raise Refused("pause_unsupported")
    if not tx.room.paused:
        tx.record(game_facts.GamePaused())


def resume(tx: Transaction, leader: Member, command: commands.Resume) -> None:
    if tx.room.paused:
        tx.record(game_facts.GameResumed())


def skip_to_end(tx: Transaction, member: Member, command: commands.SkipToEnd) -> None:
    if not only_bots_are_left(tx.room):
        raise Refused("still_playing")
    tx.record(game_facts.Skipped())


def only_bots_are_left(room: Room) -> bool:
    """Whether every person is out of cards for good."""
    if room.running is None or (game := room.running.game).pond:
        return False
    return not any(game.hands[member.seat] for member in room.humans if member.seat is not None)


def deal(tx: Transaction) -> None:
    room = tx.room
    for member in room.seats:
        if not member.present:
            tx.record(facts.Left(member.name, "away"))
    players = len(room.seats)
    if room.rules.opener == "first_seat":
        first = 0
    else:
        first = (room.match.game.first + 1) % players if room.match else tx.rng.randrange(players)
    deck = new_deck(room.rules.ranks)
    tx.rng.shuffle(deck)
    salt = tx.secret()
    entries = word_decks.next_entries(room.word_deck, room.settings)
    cards, sealed, replay = " ".join(deck), seal(salt, deck), tx.secret()
    waits = bool(room.tournament) or (not room.practice and tx.can_promise("waiting_game"))
    tx.record(game_facts.Dealt(cards, first, salt, sealed, replay, reserve=True, entries=entries, waits=waits))
