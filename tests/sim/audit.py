"""An auditor who reads all that is stored and all that is sent, and holds the one against the other.

It takes its facts from its own replay of the journal, never from the server's live rooms. And it reads frames as
they leave the server, where no client's deduplication can hide a fault.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from game.cards import SUITS, ranks_in
from lobby.core import messages
from lobby.core.limits import KEPT_EVENTS
from lobby.core.room.history import ERASED
from lobby.protocol.framing import parse
from lobby.protocol.refusals import RETRYABLE, Close
from lobby.protocol.resumable import Position
from lobby.realtime.bus import envelopes
from tests.sim.audit_answers import AnswerAudit
from tests.sim.audit_classic import ClassicViewer
from tests.sim.ledger import Ledger, common

CARD = re.compile(r"[2-9TJQKA][CDHS]\b")
REFUSED_UNREAD = ("invalid_command", "invalid_setting", "invalid_deck")
"""A web process gives these itself, so no answer is stored."""


def frames_in(deliveries):
    """As sockets get them: split among the web processes, sent as Redis carries them, and joined again there."""
    for link, share in envelopes.split_by_link(deliveries).items():
        packed = envelopes.FromWorker(link, 1, 1, share).pack()
        for delivery in envelopes.unpack_from_worker(packed["body"]).deliveries:
            if isinstance(delivery, messages.Send):
                yield delivery.socket, delivery.text
            elif isinstance(delivery, messages.Broadcast):
                for socket in (*delivery.private, *delivery.whole):
                    assert envelopes.link_of(socket) == link, "a web process was given the part of another's socket"
                    yield from ((socket, frame.decode()) for frame in delivery.frames_for(socket))


@dataclass
class Viewer:
    player: str
    position: Position | None
    """The last event that this socket has had, or said in its Hello that it had."""
    name: str = ""
    following: bool = False
    """Its last frame left it in a room, so its next `Update` is of one change and not a catching up."""


class Auditor:
    def __init__(self):
        self.ledger = Ledger()
        self.commands = {}
        self._answers = AnswerAudit(self.ledger)
        self._people = {}
        self._viewers = {}
        self._classic_viewers = {}
        self._gone = set()
        self._owed = defaultdict(list)

    def heard(self, message):
        match message:
            case messages.Greet():
                self._viewers[message.socket] = Viewer(message.person.player, message.after)
                self._people[message.socket] = message.person
            case messages.Identify():
                self._classic_viewers[message.socket] = ClassicViewer(self.ledger)
            case messages.Disconnect():
                self._gone.add(message.socket)
            case messages.Request(socket, command, command_id) if socket in self._viewers:
                self.commands.setdefault((self._viewers[socket].player, command_id), command)
                self._owed[socket].append(command_id)
                self._answers.heard(self._people[socket], command_id, command)

    def restarted(self):
        self._answers.restarted()
        self._viewers.clear()
        self._classic_viewers.clear()
        self._owed.clear()

    def published(self, deliveries):
        assert not any(isinstance(each, messages.HangUp) and each.code == Close.RECONNECT for each in deliveries)
        self._answers.check()
        for socket, text in frames_in(deliveries):
            if socket in self._classic_viewers:
                self._classic_viewers[socket].receive(*parse(text))
            elif socket in self._viewers:
                name, body = parse(text)
                if name == "Welcome" and body["room"] is None:
                    self._viewers[socket].position = None  # It held only for the Update that answers the Hello.
                cards = self._update(self._viewers[socket], body) if name == "Update" else []
                assert sorted(CARD.findall(text)) == sorted(cards), f"a hidden card is in {text}"
                if name in ("Ack", "Rejected") and body.get("code") not in REFUSED_UNREAD:
                    self._answer(socket, body["id"], body.get("code"))
                elif name == "Rejected" and body["id"] in self._owed[socket]:
                    self._owed[socket].remove(body["id"])
        for socket in self._classic_viewers.keys() - self._gone:
            self._classic_viewers[socket].check_told_of_the_end()

    def _answer(self, socket, command_id, code):
        assert self._owed[socket].pop(0) == command_id, "each command is answered once, in order"
        if code in RETRYABLE:
            self._answers.refused_for_now(self._viewers[socket].player, command_id)
        else:
            stored = self.ledger.verdicts.get((self._viewers[socket].player, command_id), "nothing")
            assert stored == code, f"{command_id} was answered {code}, with {stored} stored"

    def _update(self, viewer, update):
        """Returns the cards that this viewer may be shown in it."""
        room, events = update["room"], update["events"]
        if not (room or events):  # The table that they were to be moved to never opened.
            viewer.position, viewer.following = None, False
            return []
        if room:
            self._answers.shown(viewer.player, room)
        if room and room["practice"]:
            own = (event for event in events if event["type"] == "asked" and event["asker"] == room["you"])
            assert not any(event["automatic"] for event in own), "the server asked for someone who is practising"
        code = room["code"] if room else viewer.position.room
        viewer.name = room["you"] if room else viewer.name
        last = room["seq"] if room else events[-1]["seq"]
        seen = viewer.position.seq if viewer.position and viewer.position.room == code else 0
        viewer.position = Position(code, last) if room else None
        if viewer.following:
            _check_shown_the_result(events, room)
        viewer.following = room is not None
        cards, name = [], viewer.name
        for event in reversed(events):
            if event["type"] == "renamed" and event["to"] == name:
                name = event["name"]
            elif event["type"] == "drew" and (event["why"] == "lucky" or event["name"] == name):
                cards += event["cards"]
            elif event["type"] == "asked":  # Everyone hears the card that is asked for.
                cards += CARD.findall(event["rank"])
        if code in self.ledger.closed:  # Its last entries were pruned with the rest, in the same commit.
            return cards + (self._shown(code, room) if room else [])

        stored = self.ledger.events[code]
        assert last <= len(stored), f"event {last} was told before it was stored"
        unerased = (event for event in events if event.get("text") != ERASED)
        assert all(common(event) == stored[event["seq"] - 1] for event in unerased), "told is not what was stored"
        entered = self.ledger.entered(code, viewer.name, last)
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
        if room["settings"]["listed"]:
            assert not re.search(r"\.(webp|mp3)", str(game["word_deck"])), "a listed room shows an upload"
        deal = self.ledger.deals.get((code, game["number"]))
        revealed = game["result"]["deck"].split() if game["result"] else []
        if game["result"]:
            linked = deal and deal.archived and not (room["settings"]["listed"] and deal.has_uploads)
            assert bool(game["result"]["replay"]) == bool(linked), "a replay's link leads nowhere, or to uploads"
        if code in self.ledger.closed and (deal is None or game["turn"] >= len(deal.hands)):
            # Nobody asked in it, so the commit that closed the room pruned it.
            return game["hand"] + revealed + _cards_named(game)
        hands = deal.hands[game["turn"]]
        hand = [] if game["seat"] is None else hands[game["seat"]]
        assert game["hand"] == hand
        _check_own_answers(game, deal.scorecards.get(game["seat"]))
        assert game["seat"] is None or game["players"][game["seat"]]["name"] == room["you"], "it is another's seat"
        if game["result"]:
            return hand + revealed
        assert (game["seat"] is not None) == (room["you"] in deal.names)
        to_move = game["active"] == room["you"] and not game["paused"]
        assert game["legal"]["ranks"] == (_askable(hand, game["rules"]) if to_move else [])
        assert [player["card_count"] for player in game["players"]] == list(map(len, hands))
        _check_hints(game, deal)
        return hand + _cards_named(game)


def _askable(hand, rules):
    if rules["ask_for"] == "rank":
        return ranks_in(hand)
    return [rank + suit for rank in ranks_in(hand) for suit in SUITS if rank + suit not in hand]


def _cards_named(game):
    named = [*game["legal"]["ranks"], *(each for hint in game["hints"] for each in hint["holds"] + hint["lacks"])]
    return CARD.findall(" ".join(named))


def _check_hints(game, deal):
    """A hint is true, and never tells of a family that nobody has asked for."""
    names, hands = [player["name"] for player in game["players"]], deal.hands[game["turn"]]
    asked = {move.rank[0] for move in deal.game.moves[: game["turn"]]}
    for hint in game["hints"]:
        hand = hands[names.index(hint["name"])]
        assert all(any(card.startswith(held) for card in hand) for held in hint["holds"]), "a hint is untrue"
        assert not any(card.startswith(lacked) for card in hand for lacked in hint["lacks"]), "a hint is untrue"
        assert set(hint["lacks"]) <= set(_askable(game["hand"], game["rules"]))
        assert {held[0] for held in hint["holds"]} <= asked, "a hint tells of a card that nothing has shown"


def _check_own_answers(game, scorecard):
    """A quiz's answer names a rank in its giver's hand, even when it makes no ask."""
    assert set(game["missed"]) <= set(scorecard.missed if scorecard else ()), "another seat's missed words are shown"
    assert not game["answer"] or (scorecard and game["answer"]["rank"] in scorecard.asked), "so is its answer"


def _check_shown_the_result(events, room):
    """Everyone in the room sees a game's result, unless the same change puts them out or the room is closed on them."""
    for ended in (event for event in events if event["type"] == "ended"):
        if room is None:
            assert events[-1]["why"] != "empty", "a watcher was sent away before seeing the result"
        else:
            assert room["game"]["result"], "a game ended, and a viewer was not shown its result"
            assert room["game"]["result"]["winners"] == ended["winners"]
