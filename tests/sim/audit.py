"""An auditor who reads all that is stored and all that is sent, and holds the one against the other.

It takes its facts from its own replay of the journal, never from the server's live rooms. And it reads frames as
they leave the server, where no client's deduplication can hide a fault.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

import msgspec

from game.cards import ranks_in
from game.engine import Game
from lobby.core import messages
from lobby.core.change import Entry
from lobby.core.policy import KEPT_EVENTS
from lobby.journal import formats
from lobby.protocol.refusals import PASSING, Close
from lobby.protocol.resumable import Position
from tests.support.memory_store import MemoryStore

CARD = re.compile(r"[2-9TJQKA][CDHS]\b")
_entries = msgspec.json.Decoder(Entry)


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def common(event):
    """The part of an event that is the same for every viewer, for ever."""
    if event["type"] == "drew":
        return event | {"cards": None}
    return event | {"name": None, "colour": None} if event["type"] == "said" else event


def frames_in(deliveries):
    for delivery in deliveries:
        if isinstance(delivery, messages.Send):
            yield delivery.socket, delivery.text
        elif isinstance(delivery, messages.Broadcast):
            yield from ((socket, text) for socket, texts in delivery.frames.items() for text in texts)


class Deal:
    """Every seat's hand at every turn of one game."""

    def __init__(self, match):
        self.names = match.names
        self.game = Game(match.game.rules, len(self.names), match.game.deck, match.game.first)
        self.hands = [list(map(list, self.game.hands))]

    def follow(self, game):
        while (turn := len(self.game.moves)) < len(game.moves):
            if game.last_round == turn:
                self.game.call_last_round()
            self.game.ask(*game.moves[turn][:3])
            self.hands.append(list(map(list, self.game.hands)))


class Ledger(MemoryStore):
    """A store that also replays each batch as it lands, and forgets nothing."""

    def __init__(self):
        super().__init__()
        self.events = defaultdict(list)
        self.arrivals = defaultdict(list)
        self.deals = {}
        self.verdicts = {}
        self.closed = set()
        self._replayed = {}

    def apply(self, batch):
        assert not batch.set_aside
        super().apply(batch)
        self.closed.update(batch.closed)
        for answer in batch.answers:
            assert (answer.player, answer.id) not in self.verdicts, f"{answer} was decided twice"
            self.verdicts[answer.player, answer.id] = answer.code
        for finished in batch.finished:
            self._follow(finished.code, finished.match)
        for row in batch.snapshots:
            self._replayed[row.code] = formats.rebuild(formats.StoredRoom(row.code, formats.FORMAT, row.text, []))
            self._note(self._replayed[row.code])
        for row in batch.entries:
            room = self._replayed[row.code]
            assert row.number == room.entries + 1, "an entry is missing from the journal"
            _entries.decode(row.text).replay(room)
            self._note(room)

    def _note(self, room):
        events = self.events[room.code]
        assert len(events) <= room.history.seq, "stored events were taken back"
        for line in room.history.after(len(events)):
            events.append(event := common(plain(line.event)))
            assert event["seq"] == len(events), "events are numbered without gaps"
            if event["type"] == "joined":
                self.arrivals[room.code, event["name"]].append(event["seq"])
        if room.match:
            self._follow(room.code, room.match)

    def _follow(self, code, match):
        if (code, match.number) not in self.deals:
            self.deals[code, match.number] = Deal(match)
        self.deals[code, match.number].follow(match.game)


@dataclass
class Viewer:
    player: str
    position: Position | None
    """The last event that this socket has had, or said in its Hello that it had."""
    name: str = ""


class Auditor:
    def __init__(self):
        self.ledger = Ledger()
        self.commands = {}
        self._viewers = {}
        self._owed = defaultdict(list)

    def heard(self, message):
        match message:
            case messages.Greet():
                self._viewers[message.socket] = Viewer(message.person.player, message.after)
            case messages.Request(socket, command, command_id) if socket in self._viewers:
                self.commands.setdefault((self._viewers[socket].player, command_id), command)
                self._owed[socket].append(command_id)

    def restarted(self):
        self._viewers.clear()
        self._owed.clear()

    def published(self, deliveries):
        assert not any(isinstance(each, messages.HangUp) and each.code == Close.RECONNECT for each in deliveries)
        for socket, text in frames_in(deliveries):
            if socket in self._viewers:
                ((name, body),) = msgspec.json.decode(text).items()
                if name == "Welcome" and body["room"] is None:
                    self._viewers[socket].position = None  # It held only for the Update that answers the Hello.
                cards = self._update(self._viewers[socket], body) if name == "Update" else []
                assert sorted(CARD.findall(text)) == sorted(cards), f"a hidden card is in {text}"
                if name in ("Ack", "Rejected") and body.get("code") not in ("invalid_command", "invalid_setting"):
                    self._answer(socket, body["id"], body.get("code"))
                elif name == "Rejected" and body["id"] in self._owed[socket]:
                    self._owed[socket].remove(body["id"])

    def _answer(self, socket, command_id, code):
        assert self._owed[socket].pop(0) == command_id, "each command is answered once, in order"
        if code not in PASSING:
            stored = self.ledger.verdicts.get((self._viewers[socket].player, command_id), "nothing")
            assert stored == code, f"{command_id} was answered {code}, with {stored} stored"

    def _update(self, viewer, update):
        """Returns the cards that this viewer may be shown in it."""
        room, events = update["room"], update["events"]
        code = room["code"] if room else viewer.position.room
        viewer.name = room["you"] if room else viewer.name
        last = room["seq"] if room else events[-1]["seq"]
        seen = viewer.position.seq if viewer.position and viewer.position.room == code else 0
        viewer.position = Position(code, last) if room else None
        cards = [
            card
            for event in events
            if event["type"] == "drew" and (event["why"] == "lucky" or event["name"] == viewer.name)
            for card in event["cards"]
        ]
        if code in self.ledger.closed:  # Its last entries were pruned with the rest, in the same commit.
            return cards + (self._shown(code, room) if room else [])

        stored = self.ledger.events[code]
        assert last <= len(stored), f"event {last} was told before it was stored"
        assert all(common(event) == stored[event["seq"] - 1] for event in events), "told is not what was stored"
        entered = max(seq for seq in self.ledger.arrivals[code, viewer.name] if seq <= last)
        owed = list(range(max(seen + 1, entered), last + 1))
        numbers = [event["seq"] for event in events]
        assert update.get("gap", False) == (len(owed) > KEPT_EVENTS)
        assert numbers[-KEPT_EVENTS:] == owed[-KEPT_EVENTS:], f"sent events {numbers} where {owed} were owed"
        assert set(numbers) <= set(owed)
        return cards + (self._shown(code, room) if room else [])

    def _shown(self, code, room):
        game = room["game"]
        if game is None:
            return []
        if game["result"]:
            return game["hand"] + game["result"]["deck"].split()
        deal = self.ledger.deals[code, game["number"]]
        hands = dict(zip(deal.names, deal.hands[game["turn"]], strict=True))
        hand = hands.get(room["you"], [])
        assert game["hand"] == hand
        assert game["legal"]["ranks"] == (ranks_in(hand) if game["active"] == room["you"] else [])
        assert [player["card_count"] for player in game["players"]] == list(map(len, hands.values()))
        return hand
