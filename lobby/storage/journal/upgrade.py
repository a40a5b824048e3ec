"""Reads the journals of stored formats 1 and 2.

Their entries must replay to the events and results that were shown, so they are replayed under the rules of their
time. Only then is the room converted.
"""

import json
from collections.abc import Callable
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from game.rules import Rules, abbreviate, expand
from lobby.core.messages import Aggregate
from lobby.core.mismatch import Mismatch
from lobby.core.room.facts import Configured
from lobby.core.room.state import Room
from lobby.core.room.transaction import RoomEntry
from lobby.core.tournament.facts import AnswersCounted, BansSet, TournamentEntry
from lobby.core.tournament.state import Tournament
from lobby.protocol import decks
from lobby.protocol.decks import Deck, Entry, WordDeck
from lobby.protocol.settings import Faces, Settings
from lobby.storage.journal import upgrade_members

_ENTRANT_STATES = {None: "entered", "left": "left", "after_the_end": "finished", "kicked": "removed"}


class _SettingsWithWords(Settings, frozen=True):
    """A room could have a list of words, one for each rank, as well as a deck."""

    faces: Literal[Faces, "words"] = "cards"  # type: ignore[assignment]
    words: tuple[str, ...] = ()

    def rules_in_force(self) -> Rules:
        rules = super().rules_in_force()
        return replace(rules, ranks=len(self.words)) if self.faces == "words" else rules


class OldJournal:
    def __init__(self, stored_format: int, snapshot: str, decode: Callable[[bytes], Aggregate]) -> None:
        if stored_format not in (1, 2):
            raise Mismatch("there is no such format")
        self._format = stored_format
        stored = {"kind": "Room"} | _read(snapshot)  # Format 1 had only rooms, and so no tag.
        self._settings = _take_settings(stored.get("options", stored))
        if (match := stored.get("match")) and match.get("faces") == "words":
            match |= {"faces": "deck", "word_deck": _deck_of(match["words"])}
        if stored["kind"] == "Room":
            upgrade_members.convert_snapshot(stored)
        for entrant in stored.get("entrants", {}).values():
            entrant["state"] = _ENTRANT_STATES[entrant.pop("gone", None)]
        self.aggregate = room = decode(msgspec.json.encode(stored))
        if isinstance(room, Room):
            room.settings = self._settings
            room.played_in = room.match is not None and (room.match.number > 1 or room.match.a_person_asked)
            self._convert_game(room)
        else:
            BansSet(tuple(room.bans)).apply(room, 0)  # A banned entrant was marked only as kicked.

    def replay(self, text: str) -> None:
        stored, room = _read(text), self.aggregate
        if not isinstance(room, Room):
            if options := stored["fact"].get("options"):
                self._settings = _take_settings(options)
            msgspec.convert(stored, TournamentEntry).replay(room)
            return
        stored["facts"] = [fact for fact in stored["facts"] if fact["type"] not in upgrade_members.NEEDLESS_FACTS]
        moved = stored["facts"].pop(0) if stored["facts"] and stored["facts"][0]["type"] == "Moved" else None
        chosen = {place: _take_settings(fact) for place, fact in enumerate(stored["facts"]) if "settings" in fact}
        for fact in stored["facts"]:
            if fact["type"] == "Played":
                fact["move"] = [fact[name] for name in ("asker", "target", "rank", "caught")]
        entry = msgspec.convert(stored, RoomEntry)
        for place, fact in enumerate(entry.facts):
            if isinstance(fact, Configured):
                self._settings = chosen[place]
                entry.facts[place] = replace(fact, settings=self._settings)
        _score_as_in(self._format, room)
        if moved:  # It is always its entry's first fact.
            msgspec.convert(moved, upgrade_members.Moved).apply(room, entry.at)
        entry.replay(room)
        if self._format == 1:
            upgrade_members.forget_leavers(room)
        self._convert_game(room)

    def converted(self) -> Aggregate:
        """Its words become its deck, unless it has a deck already and wasn't using them."""
        aggregate, fields = self.aggregate, asdict(self._settings)
        if (words := fields.pop("words")) and (fields["faces"] == "words" or not fields["deck"]):
            aggregate.word_deck = _deck_of(words)
            fields["deck"] = decks.summary(aggregate.word_deck.on_the_wire())
        if fields["faces"] == "words":  # A game had all the words, where a deck gives it no more than its rules say.
            rules = expand(fields["rules"])
            fields |= {"faces": "deck", "rules": abbreviate(replace(rules, ranks=max(rules.ranks, len(words))))}
        if isinstance(aggregate, Tournament):
            aggregate.options = replace(aggregate.options, settings=Settings(**fields))
            once_each = {ban.player: ban for ban in aggregate.bans}  # An entrant could be banned twice.
            aggregate.bans = upgrade_members.numbered(list(once_each.values()))
            AnswersCounted([]).apply(aggregate, 0)  # A flipped entry had a total of its own.
        else:
            aggregate.settings = Settings(**fields)
            upgrade_members.resolve_duplicates(aggregate)
            _score_as_in(3, aggregate)
        return aggregate

    def _convert_game(self, room: Room) -> None:
        """Words couldn't change during a game, so one that has just been dealt or read has the room's."""
        match, settings = room.match, self._settings
        if match and match.faces not in ("cards", "pictures", "deck") and settings.faces == "words":
            has_these = match.game.rules.ranks == len(settings.words)  # Format 1 didn't say what a game had.
            match.faces, match.word_deck = ("deck", _deck_of(settings.words)) if has_these else ("cards", None)


def _take_settings(holder: dict[str, Any]) -> _SettingsWithWords:
    """Leaves the defaults in their place, which the present structs can decode."""
    settings, holder["settings"] = holder["settings"], {}
    return msgspec.convert(settings, _SettingsWithWords)


def _read(text: str) -> Any:
    return json.loads(text, object_hook=_with_typed_cells)


def _with_typed_cells(stored: dict[str, Any]) -> dict[str, Any]:
    """An entry was a list of words, in a deck and in a tournament's count of answers."""
    if isinstance(stored.get("word_deck"), dict):
        stored["word_deck"] = msgspec.to_builtins(msgspec.convert(stored["word_deck"], WordDeck).typed())
    for tally in tallies if isinstance(tallies := stored.get("tallies"), list) else ():
        tally["entry"] = msgspec.to_builtins(Entry.of(tally["entry"]))
    return stored


def _deck_of(words: tuple[str, ...]) -> Deck:
    return WordDeck(f"{words[0]}, {words[1]}…", ("",), tuple((word,) for word in words)).typed()


def _score_as_in(stored_format: int, room: Room) -> None:
    if room.running:
        room.running.game.no_books_is_a_tie = stored_format < 2
        room.running.game.leavers_can_win = stored_format < 3
