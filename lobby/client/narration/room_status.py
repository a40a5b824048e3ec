"""English descriptions of a room's current state: its players, a hand, the rules and the settings."""

from collections.abc import Iterator

from game.cards import RANK_NAMES, RANKS
from game.rules import Preset, Rules
from lobby.client.narration.wording import Wording, counted, joined
from lobby.protocol.views import Game, Listing, Room, Seat


def running(room: Room) -> Game | None:
    return room.game if room.phase == "playing" else None


def people(room: Room) -> Iterator[str]:
    """A line for each seat, numbered from 1, then the watchers and the pond."""
    wording, game = Wording.of(room), running(room)
    players = {player.name: player for player in game.players} if game else {}
    for number, seat in enumerate(room.seats, 1):
        line = f"Seat {number}: {', '.join(_seat_notes(seat, room))}."
        if player := players.get(seat.name):
            books = f": {wording.ranks(player.books)}" if player.books else ""
            line += f" Has {counted(player.card_count, 'card')} and {counted(len(player.books), 'book')}{books}."
        yield line
    if room.watchers:
        yield f"Watching: {joined([wording.object(watcher.name) for watcher in room.watchers])}."
    if game:
        yield f"The pond has {counted(game.deck_size, 'card')}."


def whose_turn(game: Game, wording: Wording) -> str:
    return "Your turn." if game.active == wording.you else f"It is {game.active}'s turn."


def hand(game: Game, wording: Wording) -> Iterator[str]:
    yield f"You hold {wording.cards(game.hand)}."
    for hint in game.hints:
        holds = [f"has {wording.ranks(hint.holds)}"] if hint.holds else []
        lacks = [f"has no {wording.ranks(hint.lacks, 'or')}"] if hint.lacks else []
        if holds or lacks:
            yield f"Remember: {hint.name} {', but '.join(holds + lacks)}."


def rules(room: Room) -> str:
    options, wording = room.rules, Wording.of(room)
    deck = f"Two to {RANK_NAMES[RANKS[options.ranks - 1]]}"
    parts = [
        f"Playing by {_rules_name(room.settings.rules)}.",
        f"The cards are {wording.ranks(RANKS[: options.ranks]) if wording.words else deck}.",
        f"A book is {options.book_size} of a kind.",
        "Drawing what you asked for earns another ask." if options.lucky_draw else "",
        f"An empty hand draws {counted(options.refill, 'card')}.",
        "After a miss, the player who was asked goes next." if options.after_miss == "asked" else "",
        "The game ends when a hand or the pond is empty." if options.ends == "first_out" else "",
    ]
    return " ".join(filter(None, parts))


def settings(room: Room) -> str:
    chosen = room.settings
    access = "listed for anyone to join" if chosen.listed else "open to those with its code"
    parts = [
        f"The room has {chosen.max_players} seats and is {'locked' if chosen.locked else access}.",
        "The game starts when they are full." if chosen.auto_start else "",
        f"Each ask has {counted(chosen.turn_seconds, 'second')}." if chosen.turn_seconds else "",
        {"free": "", "phrases": "Chat is by fixed phrases.", "off": "Chat is off."}[chosen.chat],
        "The room is kept when everyone leaves." if chosen.kept else "",
        "The game waits for anyone who is away." if chosen.on_leave == "wait" else "",
        "If a player leaves, the game ends." if chosen.on_leave == "end" else "",
    ]
    return " ".join(filter(None, parts))


def listing(room: Listing) -> str:
    seats = f"{room.player_count} of {room.max_players} seats taken"
    return f"Room {room.lobby_id}, led by {room.leader}: {seats}, {_rules_name(room.rules)}."


def _rules_name(chosen: Preset | Rules) -> str:
    return "house rules" if isinstance(chosen, Rules) else f"{chosen} rules"


def _seat_notes(seat: Seat, room: Room) -> list[str]:
    notes = {
        "you": seat.name == room.you,
        "leader": seat.name == room.leader,
        f"{seat.level} bot": seat.level is not None,
        "a program": seat.program,
        "played by a stand-in": seat.stand_in,
        "away": not seat.present,
        "not ready": room.phase == "waiting" and not seat.ready,
        counted(seat.wins, "win"): seat.wins > 0,
    }
    return [seat.name, *(note for note, applies in notes.items() if applies)]
