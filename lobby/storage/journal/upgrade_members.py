"""Reads the people of a room in stored formats 1 and 2, which had separate lists of members, leavers and bans."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from lobby.core.room import names
from lobby.core.room.facts import update_contestant
from lobby.core.room.state import Ban, Contestant, Person, Room
from lobby.protocol import events

NEEDLESS_FACTS = ("Remembered", "Offered", "OfferExpired")
_AWAY = {"seated": "away", "queued": "away", "watching": "away_watcher"}


def convert_snapshot(room: dict[str, Any]) -> None:
    members, former = room.pop("members"), room.pop("former", {})
    leavers = {player: _record(each | {"state": _state_of(each)}) for player, each in former.items()}
    for member in members:
        member["state"] = member["role"]
        if member.get("away_since") is not None:
            cut_off = "cut_off" if member.get("cut_off") else "disconnected"
            member["presence"] = "lapsed" if member.get("lapsed") else cut_off
        if member["person"]:
            earlier = leavers.pop(member["person"]["player"], {})
            member["has_played"] = member.get("seat") is not None or earlier.get("has_played", False)
    for ban in room.pop("bans", ()):
        leavers[ban["player"]] = _record({"name": ban["name"], "person": ban, "state": "banned", "ban": ban})
    inside = {member["person"]["player"]: member for member in members if member["person"]}
    for stand_in in (member for member in members if not (member["person"] or member["level"])):
        if owner := stand_in.get("owner"):
            forgotten = _record({"name": stand_in["name"], "person": {"player": owner}, "avatar": stand_in["avatar"]})
            (inside.get(owner) or leavers.setdefault(owner, forgotten)).setdefault("held_seat", stand_in["seat"])
        elif not room.get("tournament"):
            room["match"].setdefault("removed", []).append(stand_in["seat"])
    room["records"] = [*leavers.values(), *members]


def forget_leavers(room: Room) -> None:
    """Format 1 kept nothing of them but a claim to their seat."""
    room.records = [each for each in room.records if each.inside or each.held_seat is not None]
    for record in room.records:
        if not record.inside:
            record.wins, record.helper = 0, False


def resolve_duplicates(room: Room) -> None:
    for member in room.humans:  # They could have claimed this seat after leaving another.
        member.held_seat = None
    for record, ban in zip([each for each in room.records if each.ban], numbered(room.bans), strict=True):
        record.ban = ban


def numbered(bans: list[Ban]) -> list[Ban]:
    """Two bans could have one name, and were then lifted together."""
    distinct: list[Ban] = []
    for ban in bans:
        distinct.append(replace(ban, name=names.distinct(ban.name, [each.name for each in distinct])))
    return distinct


class Moved(Struct):
    """The fact that another device claimed a seat."""

    name: str
    person: Person
    with_game: bool = False

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        if room.is_host(member):
            room.host = self.person.player
        if earlier := room.record_of(self.person.player):
            room.records.remove(earlier)
            member.held_seat, member.has_played = earlier.held_seat, member.has_played or earlier.has_played
        member.person = self.person
        if self.with_game and room.running:
            update_contestant(room, member, Contestant.of(member))
        room.history.add(events.Moved(room.history.next, self.name))


def _record(known: dict[str, Any]) -> dict[str, Any]:
    return {"level": None, "avatar": "fox", "colour": 0, "entered": 0} | known


def _state_of(leaver: dict[str, Any]) -> str:
    if leaver["why"] == "away":
        return _AWAY[leaver["role"]]
    return "removed" if leaver["why"] == "kicked" else "stepped_out" if leaver["was_locked"] else "left"
