"""Handlers for the room's settings, and for a member's own: readiness, avatar and the memory helper."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from game.rules import abbreviate, expand
from lobby.core.limits import LISTED_TURN_SECONDS
from lobby.core.room import facts
from lobby.core.room.state import Member
from lobby.core.room.transaction import Transaction
from lobby.protocol import commands, text
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Settings

BETWEEN_GAMES = ("rules", "max_players", "on_leave", "faces", "words")


def configure(tx: Transaction, leader: Member, command: commands.Configure) -> None:
    room = tx.room
    settings = _configured(room.settings, command)
    if room.running and any(getattr(settings, name) != getattr(room.settings, name) for name in BETWEEN_GAMES):
        raise Refused("in_game")
    if settings.max_players < len(room.seats):
        raise Refused("too_many_seated")
    if settings.faces == "words" and not settings.words:
        raise Refused("word_count")
    if not all(member.person.supports(expand(settings.rules)) for member in room.members if member.person):
        raise Refused("pairs_unsupported")
    tx.record(facts.Configured(settings))


def set_ready(tx: Transaction, member: Member, command: commands.SetReady) -> None:
    tx.record(facts.Readied(member.name, command.ready))


def set_avatar(tx: Transaction, member: Member, command: commands.SetAvatar) -> None:
    if any(other.avatar == command.avatar and other is not member for other in tx.room.seats):
        raise Refused("avatar_taken")
    tx.record(facts.ChoseAvatar(member.name, command.avatar))


def set_helper(tx: Transaction, leader: Member, command: commands.SetHelper) -> None:
    if all(member.name != command.name for member in tx.room.humans):
        raise Refused("unknown_player")
    tx.record(facts.Helped(command.name, command.on))


def _configured(settings: Settings, command: commands.Configure) -> Settings:
    given = _given(command)
    if given.get("listed") and not settings.listed:
        # A listed room is open to strangers, so it gets a turn clock and no free text, unless the command says so.
        given.setdefault("turn_seconds", settings.turn_seconds or LISTED_TURN_SECONDS)
        given.setdefault("chat", "phrases" if settings.chat == "free" else settings.chat)
    if given.get("turn_seconds") == 0:
        given["turn_seconds"] = None
    if isinstance(command.rules, commands.RulesChange):
        given["rules"] = abbreviate(replace(expand(settings.rules), **_given(command.rules)))
    if command.words is not msgspec.UNSET:
        given["words"] = _words(command.words)
        given.setdefault("faces", "words" if given["words"] else "cards")
    return replace(settings, **given)


def _given(change: msgspec.Struct) -> dict[str, Any]:
    return {name: value for name, value in asdict(change).items() if value is not msgspec.UNSET}


def _words(given: str | list[str]) -> tuple[str, ...]:
    if len(",".join([given] if isinstance(given, str) else given)) > text.LONGEST_TYPED:
        raise Refused("word_count")
    words = text.split_words(given) if isinstance(given, str) else list(filter(None, map(text.clean, given)))
    if given and len(words) not in text.WORD_COUNTS:
        raise Refused("word_count")
    if not all(map(text.WORD_LENGTH.allows, words)):
        raise Refused("word_too_long")
    if len(set(map(text.folded, words))) < len(words):
        raise Refused("word_repeated")
    return tuple(words)
