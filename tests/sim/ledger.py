"""The auditor's copy of the journal: a store that replays each batch as it lands, and forgets nothing."""

from collections import defaultdict

import msgspec

from game.engine import Game
from lobby.core.room.state import Room
from lobby.core.room.transaction import RoomEntry
from lobby.core.tournament.facts import TournamentEntry
from lobby.storage.journal import formats
from tests.support.memory_store import MemoryStore


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def common(event):
    """The part of an event that is the same for every viewer, for ever."""
    if event["type"] == "drew":
        return event | {"cards": None}
    return event | {"name": None, "colour": None} if event["type"] == "said" else event


class Deal:
    """One game, with every seat's hand at every turn."""

    def __init__(self, match):
        self.names, self.replay = match.names, match.replay
        entries = match.word_deck.entries if match.word_deck else ()
        self.has_uploads = any(cell.picture or cell.sound for entry in entries for cell in entry.cells)
        self.game = Game(
            match.game.rules, len(self.names), match.game.deck, match.game.first, reserve=match.game.reserve
        )
        self.hands = [list(map(list, self.game.hands))]
        self.a_person_asked = False
        self.winners = self.leavers = None
        """Their names, once the game has ended."""
        self.archived = False
        self.scorecards = {}

    def follow(self, match):
        game, self.scorecards = match.game, match.scorecards
        while (turn := len(self.game.moves)) < len(game.moves):
            if game.last_round == turn:
                self.game.call_last_round()
            self.game.ask(*game.moves[turn][:3])
            self.hands.append(list(map(list, self.game.hands)))
            self.a_person_asked |= turn not in match.automatic
        if game.ending:
            self.winners = [self.names[seat] for seat in game.winners()]
            self.leavers = [self.names[seat] for seat in game.leavers]


class Ledger(MemoryStore):
    def __init__(self):
        super().__init__()
        self.events = defaultdict(list)
        self.arrivals = defaultdict(list)
        self.renamings = defaultdict(list)
        self.deals = {}
        """By the room's code and the game's number."""
        self.verdicts = {}
        self.closed = set()
        self._replayed = {}
        self._latest_game = {}

    def apply(self, batch):
        assert not batch.quarantined, batch.quarantined
        super().apply(batch)
        self.closed.update(batch.closed)
        for answer in batch.replies:
            assert (answer.player, answer.id) not in self.verdicts, f"{answer} was decided twice"
            self.verdicts[answer.player, answer.id] = answer.code
        for finished in batch.finished:
            deal = self._follow(finished.code, finished.match)
            assert not deal.archived, "a game is stored twice"
            deal.archived = True
        for row in batch.snapshots:
            self._replayed[row.code] = formats.rebuild(formats.Stored(row.code, formats.FORMAT, row.text, []))
            self._note(self._replayed[row.code])
        for row in batch.entries:
            room = self._replayed[row.code]
            assert row.number == room.entries + 1, "an entry is missing from the journal"
            msgspec.json.decode(row.text, type=RoomEntry if isinstance(room, Room) else TournamentEntry).replay(room)
            self._note(room)
        for code in batch.closed:
            if deal := self.deals.get((code, self._latest_game.get(code))):
                room = self._replayed[code]
                assert deal.archived == bool((deal.a_person_asked and not room.practice) or room.tournament), (
                    "a closed room's last game isn't stored"
                )

    def class_at(self, code):
        return self._replayed[code].school_class

    def entered(self, code, name, by):
        """The number of the event that brought in whoever had this name at event `by`."""
        for renamed in reversed(self.renamings[code]):
            latest = max((seq for seq in self.arrivals[code, name] if seq <= by), default=0)
            if renamed["to"] == name and latest < renamed["seq"] <= by:
                name, by = renamed["name"], renamed["seq"] - 1
        return max(seq for seq in self.arrivals[code, name] if seq <= by)

    def _note(self, room):
        if not isinstance(room, Room):
            return
        events = self.events[room.code]
        assert len(events) <= room.history.seq, "stored events were taken back"
        if room.match:
            self._follow(room.code, room.match)
        for line in room.history.after(len(events)):
            events.append(event := common(plain(line.event)))
            assert event["seq"] == len(events), "events are numbered without gaps"
            if event["type"] == "joined":
                self.arrivals[room.code, event["name"]].append(event["seq"])
            elif event["type"] == "renamed":
                self.renamings[room.code].append(event)
            elif event["type"] == "started":
                self._latest_game[room.code] = event["game"]
            elif event["type"] == "ended":
                self._check_archived(room.code, event)

    def _check_archived(self, code, ended):
        """A game is stored in the commit that ends it, if it is a tournament's, or a person's other than practice."""
        events, asked = self.events[code], bool(self._replayed[code].tournament)
        for event in reversed(events):
            if event["type"] == "started":
                break
            asked |= event["type"] == "asked" and not event["automatic"] and not self._replayed[code].practice
        deal = self.deals.get((code, self._latest_game[code]))
        assert bool(deal and deal.archived) == asked, f"game {self._latest_game[code]} of {code} is stored wrongly"
        assert not asked or deal.winners == ended["winners"], "a game is stored with other winners"
        gone = set()
        for event in events[max(at for at, each in enumerate(events) if each["type"] == "started") :]:
            if event["type"] == "left" and event["stand_in"]:
                gone.add(event["name"])
            elif event["type"] == "joined":
                gone.discard(event["name"])
        assert gone.isdisjoint(ended["winners"]), "someone who left has their stand-in's win"
        assert not asked or gone <= set(deal.leavers), "a game is stored without its leavers"
        assert not asked or ended["reason"] in ("disconnection", "abandoned") or gone == set(deal.leavers)

    def _follow(self, code, match):
        if (code, match.number) not in self.deals:
            self.deals[code, match.number] = Deal(match)
        self.deals[code, match.number].follow(match)
        return self.deals[code, match.number]
