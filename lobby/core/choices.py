"""What members choose: the room's settings, and their own."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from game.rules import Preset, Rules, abbreviate, expand
from lobby.core import facts
from lobby.core.change import Change
from lobby.core.policy import LISTED_TURN_SECONDS
from lobby.core.room import Member
from lobby.protocol import commands, text
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Settings

BETWEEN_GAMES = ("rules", "max_players", "on_leave", "faces", "words")


def configure(change: Change, leader: Member, command: commands.Configure) -> None:
    room = change.room
    settings = _configured(room.settings, command)
    if room.running and any(getattr(settings, name) != getattr(room.settings, name) for name in BETWEEN_GAMES):
        raise Refused("in_game")
    if settings.max_players < len(room.seats):
        raise Refused("too_many_seated")
    if settings.faces == "words" and not settings.words:
        raise Refused("word_count")
    if expand(settings.rules).book_size != 4 and any(member.classic for member in room.members):
        raise Refused("pairs_unsupported")
    change.record(facts.Configured(settings))


def set_ready(change: Change, member: Member, command: commands.SetReady) -> None:
    change.record(facts.Readied(member.name, command.ready))


def set_avatar(change: Change, member: Member, command: commands.SetAvatar) -> None:
    if any(other.avatar == command.avatar and other is not member for other in change.room.seats):
        raise Refused("avatar_taken")
    change.record(facts.ChoseAvatar(member.name, command.avatar))


def set_helper(change: Change, leader: Member, command: commands.SetHelper) -> None:
    if all(member.name != command.name for member in change.room.humans):
        raise Refused("unknown_player")
    change.record(facts.Helped(command.name, command.on))


def _configured(settings: Settings, command: commands.Configure) -> Settings:
    given = _given(command)
    if given.get("listed") and not settings.listed:
        # Strangers are coming: they get a clock and no free text, unless the same command says otherwise.
        given.setdefault("turn_seconds", settings.turn_seconds or LISTED_TURN_SECONDS)
        given.setdefault("chat", "phrases" if settings.chat == "free" else settings.chat)
    if given.get("turn_seconds") == 0:
        given["turn_seconds"] = None
    if isinstance(command.rules, commands.RulesChange):
        given["rules"] = _amended(expand(settings.rules), command.rules)
    if command.words is not msgspec.UNSET:
        given["words"] = _words(command.words)
        given.setdefault("faces", "words" if given["words"] else "cards")
    return replace(settings, **given)


def _given(change: msgspec.Struct) -> dict[str, Any]:
    return {name: value for name, value in asdict(change).items() if value is not msgspec.UNSET}


def _amended(rules: Rules, amendment: commands.RulesChange) -> Preset | Rules:
    try:
        return abbreviate(msgspec.convert(asdict(rules) | _given(amendment), Rules))
    except msgspec.ValidationError:
        raise Refused("invalid_setting") from None


def _words(given: str | list[str]) -> tuple[str, ...]:
    if len(",".join([given] if isinstance(given, str) else given)) > text.LONGEST_TYPED:
        raise Refused("word_count")
    words = text.split_words(given) if isinstance(given, str) else list(filter(None, map(text.clean, given)))
    if given and len(words) not in text.WORD_COUNTS:
        raise Refused("word_count")
    if not all(map(text.WORD_LENGTH.allows, words)):
        raise Refused("word_too_long")
    if len(set(map(text.likeness, words))) < len(words):
        raise Refused("word_repeated")
    return tuple(words)
