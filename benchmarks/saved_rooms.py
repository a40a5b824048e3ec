"""Fills a database with rooms in mid-game, as a server that has been busy for a while would have left it.

Playing tens of thousands of rooms that far would take a quarter of an hour. So `ORIGINALS` rooms are played by the real
manager, and their rows are copied under other codes and players. Each original has had up to `MOST_ASKS` asks, which is
about three games, so most hold as many events as a room can.
"""

from collections.abc import Sequence
from itertools import islice, product
from random import Random
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from game.bots import Level
from game.view import seat_view
from lobby import clock
from lobby.core.limits import MAX_REPLIES
from lobby.core.replies import Reply
from lobby.core.room.names import CODE_LETTERS
from lobby.protocol.resumable import Position
from lobby.storage.journal.batch import Batch, Row
from lobby.storage.sql import journal_tables
from tests.support.table import CAST, Table

SEATS = 4
BOT_SHARE = 0.1
"""Of the seats. No table has more than one bot."""
ORIGINALS = 90
MOST_ASKS = 300
ROOMS_A_COMMIT = 500
REPLIES_A_COMMIT = 100


class Original(NamedTuple):
    code: str
    seq: int
    players: list[str]
    snapshot: str
    entries: list[tuple[int, str]]
    replies: list[Reply]


class SavedRoom(NamedTuple):
    position: Position
    """How far its players had followed it."""
    players: list[str]


class UnreadTable(Table):
    async def _publish(self, deliveries: object) -> None:
        pass


def bot_at(table: int, levels: Sequence[Level]) -> Level | None:
    """The level of this table's bot, if it has one. The levels take turns."""
    before, after = (int(tables * SEATS * BOT_SHARE) for tables in (table, table + 1))
    return levels[before % len(levels)] if levels and after > before else None


def player_id(number: int) -> str:
    """As long as a guest's."""
    return f"{number:024x}"


def fill(rooms: int, levels: Sequence[Level]) -> list[SavedRoom]:
    originals = [_play(number, bot_at(number, levels)) for number in range(min(rooms, ORIGINALS))]
    codes = map("".join, islice(product(CODE_LETTERS, repeat=5), rooms))
    seated, replies, batch = [], [], Batch(0)
    with transaction.atomic():
        for number, code in enumerate(codes):
            original = originals[number % len(originals)]
            players = {old: player_id(number * SEATS + seat) for seat, old in enumerate(original.players)}
            # A game's replay id is unique in the archive.
            changes = {original.code: code, **players}, f'"replay":"{code}'
            batch.snapshots.append(Row(code, 0, _copy(original.snapshot, *changes)))
            batch.entries += [Row(code, entry, _copy(text, *changes)) for entry, text in original.entries]
            latest = original.replies[-max(1, MAX_REPLIES // rooms) :]
            replies += [replace(reply, player=players[reply.player]) for reply in latest]
            seated.append(SavedRoom(Position(code, original.seq), list(players.values())))
            if len(batch.snapshots) == ROOMS_A_COMMIT or number == rooms - 1:
                journal_tables.write(batch)
                batch = Batch(0)
        replies.sort(key=lambda reply: reply.at)
        for start in range(0, len(replies), REPLIES_A_COMMIT):
            journal_tables.write(Batch(0, replies=replies[start : start + REPLIES_A_COMMIT]))
    return seated


def _play(seed: int, bot: Level | None) -> Original:
    rng = Random(seed)
    table = UnreadTable(seed, now=clock.now() - MOST_ASKS * 4000, thinking_min_ms=1, thinking_max_ms=1)
    leader, *others = guests = [table.guest(name) for name in CAST[: SEATS - bool(bot)]]
    table.submit(leader.request("CreateLobby"))
    room, asks = table.state.room_of(leader.player), rng.randrange(MOST_ASKS)
    table.submit(*(guest.request({"JoinLobby": room.code}) for guest in others))
    if bot:
        table.submit(leader.request({"AddBot": {"level": bot}}))
    while asks > 0 or not room.running:
        asks -= 1
        if not room.running:
            table.submit(*(guest.request("PlayAgain") for guest in (*others, leader)))
        elif (game := room.match.game).active < len(guests):
            target, rank = rng.choice(seat_view(game, game.active).legal_asks())
            hook = {"target_name": room.match.names[target], "rank": rank, "game": room.match.number}
            guest = guests[CAST.index(room.match.names[game.active])]
            table.submit(guest.request({"Hook": hook | {"turn": len(game.moves)}}, f"{rng.getrandbits(64):016x}"))
        table.now += 3999
        table.wait(0.001)
    stored, players = table.store.rooms[room.code], [guest.player for guest in guests]
    return Original(room.code, room.history.seq, players, stored.snapshot, stored.entries, table.store.replies)


def _copy(text: str, strings: dict[str, str], replay: str) -> str:
    for old, new in strings.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    before, found, after = text.partition('"replay":"')
    return before + replay + after[len(replay) - len(found) :] if found else text
