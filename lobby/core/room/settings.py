"""Handlers for the room's settings, and for a member's own: name, readiness, avatar and the memory helper."""

from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from game.rules import abbreviate, expand
from lobby.core import restrictions, word_decks
from lobby.core.limits import LISTED_TURN_SECONDS
from lobby.core.room import facts, names
from lobby.core.room.leader import check_power
from lobby.core.room.state import Member
from lobby.core.room.transaction import Transaction
from lobby.protocol import commands, decks, text
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Settings

BETWEEN_GAMES = ("rules", "max_players", "faces", "deck", "flipped", "quiz")
IMPLIED = {
    "turn_seconds": ("listed", None, LISTED_TURN_SECONDS),
    "chat": ("listed", "free", "phrases"),
    "on_leave": ("kept", "bot", "wait"),
}
"""The settings that change with another, unless the leader chooses them: with which, from what and to what."""


def configure(tx: Transaction, leader: Member, command: commands.Configure) -> None:
    room, before, given = tx.room, tx.room.settings, given_in(command)
    restrictions.check_change(tx.policy, command, has_an_account=restrictions.knows_an_account(room))
    settings = configured(before, command)
    implied = []
    for name, (cause, without, wanted) in IMPLIED.items():
        on = getattr(settings, cause)
        starts = on and not getattr(before, cause) and getattr(before, name) == without
        if name not in given and (starts or name in room.implied):
            settings = replace(settings, **{name: wanted if on else without})
            implied += [name] if on else []
    settings = restrictions.restricted(tx.policy, settings)

    # In mid-game the leader can choose between a stand-in and waiting, but not whether a leaver forfeits.
    ends_differently = (settings.on_leave == "end") != (before.on_leave == "end")
    if room.running and (ends_differently or any(getattr(settings, n) != getattr(before, n) for n in BETWEEN_GAMES)):
        raise Refused("in_game")
    if before.kept and not settings.kept and not room.is_host(leader):
        raise Refused("not_host")
    if settings.kept and not before.kept and not tx.can_promise("kept"):
        raise Refused("too_many_kept")
    if settings.max_players < len(room.seats):
        raise Refused("too_many_seated")
    for member in room.members:
        if member.person and (why := member.person.unsupported(expand(settings.rules))):
            raise Refused(why)
    screen_key = (room.screen_key or tx.secret()) if settings.locked else ""
    pending = settings.kept and not (room.kept or room.played_in or tx.can_promise("kept_unplayed"))
    tx.record(facts.Configured(settings, tuple(implied), screen_key, pending))
    choose_deck(tx, command)


def choose_deck(tx: Transaction, command: commands.Configure) -> None:
    if command.deck is not msgspec.UNSET:
        tx.record(facts.ChoseDeck(word_decks.in_playing_order(command.deck, tx.room.word_deck, tx.rng)))


def set_ready(tx: Transaction, member: Member, command: commands.SetReady) -> None:
    tx.record(facts.Readied(member.name, command.ready))


def set_avatar(tx: Transaction, member: Member, command: commands.SetAvatar) -> None:
    if any(other.avatar == command.avatar and other is not member for other in tx.room.seats):
        raise Refused("avatar_taken")
    tx.record(facts.ChoseAvatar(member.name, command.avatar))


def rename(tx: Transaction, sender: Member, command: commands.Rename) -> None:
    room, member, name = tx.room, tx.room.find(command.name), text.clean_nickname(command.to)
    if member is not sender and sender.name != room.leader:
        raise Refused("not_leader")
    if member is None or not member.can_resume:  # Only a view of the room can tell a player their new name.
        raise Refused("unknown_player")
    if member is not sender:
        check_power(room, sender, "manage", member.name)
    if member.person and member.person.pupil:
        raise Refused("name_fixed")
    if not name:
        raise Refused("empty_name")
    # The last game's result goes on naming those who have left since.
    played = room.match.names if room.match and member.seat is not None else []
    if names.distinct(name, [each for each in (*room.names_in_use(), *played) if each != member.name]) != name:
        raise Refused("name_taken")
    if name != member.name:
        tx.record(facts.Renamed(member.name, name))


def set_helper(tx: Transaction, leader: Member, command: commands.SetHelper) -> None:
    if all(member.name != command.name for member in tx.room.humans):
        raise Refused("unknown_player")
    check_power(tx.room, leader, "manage", command.name)
    tx.record(facts.Helped(command.name, command.on))


def configured(settings: Settings, command: commands.Configure) -> Settings:
    given, rules = given_in(command), expand(settings.rules)
    had, has = (getattr(deck, "kind", "") for deck in (settings.deck, given.get("deck", settings.deck)))
    if had == "families" != has and rules.ask_for == "card":  # The rules that came with a deck go with it.
        settings = replace(settings, rules=abbreviate(replace(rules, ask_for="rank", pond=True, after_miss="left")))
    if given.get("turn_seconds") == 0:
        given["turn_seconds"] = None
    if isinstance(command.rules, commands.RulesChange):
        given["rules"] = abbreviate(replace(expand(settings.rules), **given_in(command.rules)))
    if command.deck is not msgspec.UNSET:
        given = _implied_by(command.deck, settings) | given | {"deck": _summary(command.deck)}
    if given.get("faces", settings.faces) == "deck" and not given.get("deck", settings.deck):
        raise Refused("deck_not_found")
    return replace(settings, **given)


def given_in(change: msgspec.Struct) -> dict[str, Any]:
    return {name: value for name, value in asdict(change).items() if value is not msgspec.UNSET}


def _implied_by(deck: decks.WordDeck | str | None, settings: Settings) -> dict[str, Any]:
    """The settings that go with choosing a deck, unless the same command gives others."""
    if not isinstance(deck, decks.WordDeck):
        return {"faces": "cards"} if settings.faces == "deck" else {}
    had_families = settings.faces == "deck" and settings.deck is not None and settings.deck.kind == "families"
    return {"faces": "deck"} | ({"rules": "families"} if deck.kind == "families" and not had_families else {})


def _summary(deck: decks.WordDeck | str | None) -> decks.DeckSummary | None:
    if isinstance(deck, str):  # A web process puts the saved deck in place of any link that names one.
        raise Refused("deck_not_found")
    return decks.summary(deck) if deck else None
