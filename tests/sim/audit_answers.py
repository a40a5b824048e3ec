"""Counts pupils' answers afresh, from the commands that they sent and the frames that they were sent.

The stored answers must be that count, in order: no more for a resend, a second tab or a recovery, and no fewer.
"""

from collections import defaultdict
from itertools import islice

from game.cards import RANKS
from lobby.protocol.commands import Answer, Hook
from lobby.protocol.decks import Entry
from tests.sim.generate import WRONG_ANSWER
from tests.support.word_decks import right_answers


class AnswerAudit:
    def __init__(self, ledger):
        self._ledger = ledger
        self._rooms = {}
        """The latest that each player was shown."""
        self._undecided = {}
        self._tries = set()
        self._put = defaultdict(set)
        """The ranks that have been answered in each room."""
        self._verdicts_read = self._answers_read = 0

    def heard(self, person, command_id, command):
        """Two tabs may use one id for different commands. The first is decided, unless it is dropped."""
        if (person.player, command_id) not in self._ledger.verdicts:
            self._undecided.setdefault((person.player, command_id), (person, command, self._rooms.get(person.player)))

    def refused_for_now(self, player, command_id):
        self._undecided.pop((player, command_id), None)

    def restarted(self):
        self.check()
        self._undecided.clear()

    def shown(self, player, room):
        self._rooms[player] = room
        if room["practice"] and room["game"]["result"]:
            dealt = set(RANKS[: room["game"]["rules"]["ranks"]])
            assert self._put[room["code"]] | set(room["practice"]["questions"]) == dealt, "a dealt word is never put"

    def check(self):
        """Call before reading the frames of what has been stored."""
        verdicts, expected = self._ledger.verdicts, []
        latest = list(islice(reversed(verdicts.items()), len(verdicts) - self._verdicts_read))
        for key, refusal in reversed(latest):
            if (sent := self._undecided.pop(key, None)) and refusal is None:
                expected += self._count(*sent)
        stored = self._ledger.answers[self._answers_read :]
        self._verdicts_read, self._answers_read = len(verdicts), len(self._ledger.answers)
        assert len(stored) == len(expected), f"{stored} were stored for {expected}"
        for answer, (where, entries, right) in zip(stored, expected, strict=True):
            assert (answer.pupil, answer.homework, answer.deck, answer.game) == where
            assert answer.entry in entries, "an answer is stored under another word"
            assert right in (None, answer.right), "an answer is stored with another verdict"

    def _count(self, person, command, room):
        if not isinstance(command, Answer | Hook) or room is None or (game := room["game"]) is None:
            return []
        assert isinstance(command, Answer) or not room["practice"], "someone practised without answering"
        rank, code = command.rank[0], room["code"]
        self._put[code].add(rank)
        homework = room["practice"]["homework"] if room["practice"] else ""
        in_their_lesson = room["tournament"] and person.school_class == self._ledger.class_at(code) != ""
        if not (isinstance(command, Answer) and (homework or in_their_lesson) and game["quiz"] != "off"):
            return []
        if (attempt := (person.player, code, command.turn, rank)) in self._tries or not game["word_deck"]["id"]:
            return []
        self._tries.add(attempt)
        words = tuple(game["word_deck"]["entries"][RANKS.index(rank)])
        rightly = command.text.strip().lower() in map(str.lower, right_answers(game, rank))
        right = True if rightly else False if command.text == WRONG_ANSWER else None  # Others may be synonyms.
        where = person.pupil, homework, game["word_deck"]["id"], self._ledger.deals[code, command.game].replay
        return [(where, {Entry.of(words).id, Entry.of(words[::-1]).id}, right)]
