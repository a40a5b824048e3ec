"""English descriptions of a room's current state: its players, a hand, the rules and the settings."""

from collections.abc import Iterator

from game.cards import FAMILIES, RANK_NAMES, RANKS, Card, Rank, Wanted, ranks_in
from game.rules import Preset, Rules
from lobby.clients.narration.wording import Wording, counted, described, joined
from lobby.protocol.views import Game, Hint, Listing, Room, Seat


def running(room: Room) -> Game | None:
    return room.game if room.game and not room.game.result else None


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
    if game and wording.pond:
        yield f"The pond has {counted(game.deck_size, 'card')}."


def whose_turn(game: Game, wording: Wording) -> str:
    return "Your turn." if game.active == wording.you else f"It is {game.active}'s turn."


def hand(game: Game, wording: Wording) -> Iterator[str]:
    if wording.by_card and game.hand:
        yield from (_family(rank, game.hand, wording) for rank in ranks_in(game.hand))
    else:
        yield f"You hold {wording.cards(game.hand)}."
    for hint in game.hints:
        held = [_held(each, hint, wording) for each in sorted(hint.holds, key=len, reverse=True)]
        holds = [f"has {joined(held)}"] if held else []
        has_no = "doesn't have" if wording.by_card else "has no"
        lacks = [f"{has_no} {wording.ranks(hint.lacks, 'or')}"] if hint.lacks else []
        if holds or lacks:
            yield f"Remember: {hint.name} {', but '.join(holds + lacks)}."


def _family(rank: Rank, cards: list[Card], wording: Wording) -> str:
    held = [wording.within_family(card) for card in FAMILIES[rank] if card in cards]
    lacked = [wording.within_family(card) for card in FAMILIES[rank] if card not in cards]
    return f"{wording.rank(rank)}: you hold {joined(held)}, and lack {joined(lacked)}."


def _held(held: Wanted, hint: Hint, wording: Wording) -> str:
    if wording.by_card and held in RANKS:
        another = any(card in hint.holds for card in FAMILIES[held])
        return f"{'another' if another else 'one'} of the {wording.rank(held)}{' family' if wording.words else ''}"
    return wording.wanted(held)


def rules(room: Room) -> str:
    options = room.rules
    parts = [
        f"Playing by {_rules_name(room.settings.rules)}.",
        *_cards(room),
        "You ask for one card that you lack, of a family that you hold." if options.ask_for == "card" else "",
        f"A book is {options.book_size} of a kind.",
        "" if options.pond else "Every card is dealt, and there is a pond to draw from only when two are playing.",
        "Drawing what you asked for earns another ask." if options.lucky_draw else "",
        f"An empty hand draws {counted(options.refill, 'card')}.",
        "After a miss, the player who was asked goes next." if options.after_miss == "asked" else "",
        "The game ends when a hand or the pond is empty." if options.ends == "first_out" else "",
    ]
    return " ".join(filter(None, parts))


def _cards(room: Room) -> Iterator[str]:
    chosen, ranks, wording = room.settings, RANKS[: room.rules.ranks], Wording.of(room)
    if chosen.faces != "deck" or chosen.deck is None:
        yield f"The cards are {wording.ranks(ranks) if wording.words else f'Two to {RANK_NAMES[ranks[-1]]}'}."
        return
    entries = described(
        chosen.deck.kind, {"words": "words", "two_sided": "two-sided cards", "families": "families"}, "cards"
    )
    yield f"Each game takes {len(ranks)} of the {chosen.deck.size} {entries} in the deck {chosen.deck.name}."
    if chosen.deck.kind == "two_sided":
        yield f"Your hand shows the {'second' if chosen.flipped else 'first'} side, and asks are told in the other."
        if chosen.quiz != "off":
            yield f"To ask, you must {chosen.quiz} the other side."


def settings(room: Room) -> str:
    chosen = room.settings
    access = "listed for anyone to join" if chosen.listed else "open to those with its code"
    parts = [
        f"The room has {chosen.max_players} seats and is {'locked' if chosen.locked else access}.",
        "The game starts when they are full." if chosen.auto_start else "",
        f"Each ask has {counted(chosen.turn_seconds, 'second')}." if chosen.turn_seconds else "",
        described(chosen.chat, {"free": "", "phrases": "Chat is by fixed phrases."}, "Chat is {}."),
        "The room is kept when everyone leaves." if chosen.kept else "",
        "That starts with its first ask." if room.keep_pending else "",
        "The game waits for anyone who is away." if chosen.on_leave == "wait" else "",
        "If a player leaves, the game ends." if chosen.on_leave == "end" else "",
    ]
    return " ".join(filter(None, parts))


def listing(room: Listing) -> str:
    seats = f"{room.player_count} of {room.max_players} seats taken"
    return f"Room {room.lobby_id}, led by {room.leader}: {seats}, {_rules_name(room.rules)}."


def _rules_name(chosen: Preset | Rules) -> str:
    if isinstance(chosen, Rules):
        return "house rules"
    return "Happy Families rules" if chosen == "families" else f"{chosen} rules"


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
