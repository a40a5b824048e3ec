"""Starting a game and making its asks."""

from random import Random

from game.bots import bot_for
from game.cards import Rank, new_deck
from game.rules import MIN_PLAYERS
from game.seal import seal
from game.view import seat_view
from lobby.core import facts
from lobby.core.change import Change
from lobby.core.policy import Policy
from lobby.core.room import Match, Member, Room
from lobby.protocol import commands
from lobby.protocol.events import Automatic
from lobby.protocol.refusals import Refused


def start(change: Change, leader: Member, command: commands.StartGame) -> None:
    room = change.room
    present = [member for member in room.seats if member.present]
    if len(present) < MIN_PLAYERS:
        raise Refused("not_enough_players")
    if not all(is_ready(room, member) for member in present):
        raise Refused("not_ready")
    _deal(change)


def play_again(change: Change, member: Member, command: commands.PlayAgain) -> None:
    change.record(facts.CalledRematch() if member.name == change.room.leader else facts.Readied(member.name, True))


def start_if_due(change: Change) -> None:
    """Never in the change that ended a game: that one's frames and archive row are built from the room's match."""
    due = automatic_start(change.room, change.policy)
    if due is not None and due <= change.now and not change.finished_match:
        _deal(change)


def automatic_start(room: Room, policy: Policy) -> int | None:
    """When a game starts by itself, if one will. It waits for anyone in their grace: nobody chose to leave them out."""
    if room.running or room.closed:
        return None
    expected = [member for member in room.members if member.role == "seated" and not member.lapsed]
    if len(expected) < MIN_PLAYERS or not room.attended or not all(m.present and is_ready(room, m) for m in expected):
        return None
    if room.rematch:
        return 0
    full = room.settings.auto_start and len(expected) == room.settings.max_players
    if full and expected[-1].person is not None and expected[-1].seat is None:  # A newcomer took the last seat.
        return room.match.turn_since + policy.result_ms if room.match else 0
    return None


def is_ready(room: Room, member: Member) -> bool:
    """The leader says so by starting."""
    return member.ready or member.name == room.leader


def hook(change: Change, member: Member, command: commands.Hook) -> None:
    match = change.room.running
    if match is None or not (member.classic or (command.game, command.turn) == (match.number, len(match.game.moves))):
        raise Refused("stale_turn")
    if member.seat is None:
        raise Refused("not_your_turn")
    names = match.names
    target = names.index(command.target_name) if command.target_name in names else -1
    if fault := match.game.fault(member.seat, target, command.rank):
        raise Refused(fault)
    _ask(change, match, member.seat, target, command.rank, None)


def ask_for(change: Change, match: Match, seat: int) -> None:
    """Make the ask of a bot, a stand-in or a player who is out of time."""
    member = change.room[match.names[seat]]
    bot = bot_for(member.level or "medium", change.policy.simple_bot)
    # Seeded by the turn, so a bot decides the same after a restart.
    ask = bot(seat_view(match.game, seat), Random(f"{match.salt} {len(match.game.moves)}"))
    _ask(change, match, seat, ask.target, ask.rank, member.automatic or "clock")


def call_last_round(change: Change, leader: Member, command: commands.LastRound) -> None:
    if change.room.running and change.room.running.game.last_round is None:
        change.record(facts.CalledLastRound())


def _ask(change: Change, match: Match, asker: int, target: int, rank: Rank, automatic: Automatic | None) -> None:
    caught = sum(card[0] == rank for card in match.game.hands[target])
    change.record(facts.Played(asker, target, rank, caught, automatic))


def _deal(change: Change) -> None:
    room = change.room
    for member in room.seats:
        if not member.present:
            change.record(facts.Left(member.name, "away"))
    players = len(room.seats)
    if room.rules.opener == "first_seat":
        first = 0
    else:
        first = (room.match.game.first + 1) % players if room.match else change.rng.randrange(players)
    deck = new_deck(room.rules.ranks)
    change.rng.shuffle(deck)
    salt = change.secret()
    change.record(facts.Dealt(" ".join(deck), first, salt, seal(salt, deck), replay=change.secret()))
