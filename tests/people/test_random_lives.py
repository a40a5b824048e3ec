"""People on a few devices do things at random, through the real pages and sockets, beside a model of who has what.

`PEOPLE_RUNS=100` tries more seeds.
"""

import json
import os
import re
from dataclasses import dataclass, field
from itertools import count
from random import Random

import pytest

from lobby.core.messages import InspectRooms
from lobby.models import Contestant, FinishedGame, SavedDeck
from lobby.people import tokens
from lobby.protocol import views
from lobby.realtime.bus.gateway import Gateway
from tests.people.in_process import REVOKED, browser, close_code, enter, play_out, refusal
from tests.support.web import PASSWORD
from tests.web.decks.test_api import SKY

STEPS = 45


@dataclass(eq=False)
class Someone:
    id: str
    name: str
    devices: set = field(default_factory=set)
    account: bool = False
    seats: dict = field(default_factory=dict)
    """Their player id in each room, by its code."""
    decks: set = field(default_factory=set)
    games: set = field(default_factory=set)


class World:
    def __init__(self, connect, devices, rng):
        self.connect, self.devices, self.rng = connect, devices, rng
        self.people, self.tabs, self.rooms = [], [], []
        self.names = (f"Name{number}x" for number in count())

    def on(self, device, *, account=None):
        return [each for each in self.people if device in each.devices and account in (None, each.account)]

    async def _sit(self, device, who, code, command):
        door = await device.door(code)
        way = next(way for way in door["people"] if way["id"] == who.id) if who else door["newcomer"]
        name = who.name if who else next(self.names)
        tab = await enter(self.connect, device, command, way["token"], name)
        if who is None:
            self.people.append(who := Someone(way["id"], name, {device}))
        assert tab.person == who.id
        self.tabs.append((tab, device, who))
        return tab, who

    async def join(self, device, who):
        code = self.rng.choice([*self.rooms[-2:], ""] if len(self.rooms) < 2 else self.rooms[-2:])
        tab, who = await self._sit(device, who, code, {"AskForSeat": code} if code else "CreateLobby")
        if not code:
            await tab.command("keep", {"Configure": {"kept": True}})
            self.rooms.append(code := tab.room["code"])
        player = tokens.read(tab.token).player
        assert who.seats.setdefault(code, player) == player, "one person has two seats in a room"
        stranger = self.rng.choice(self.devices)
        if stranger not in who.devices:
            assert (await stranger.remember(tab.token, code))["person"] is None, "a token gave its person away"

    async def play(self, device, who):
        tab, who = await self._sit(device, who, "", {"PlayComputer": {"rules": "little", "bots": 1, "level": "easy"}})
        replay = (await play_out(tab, tab.room))["result"]["replay"]
        await tab.command("leave", "LeaveLobby")
        if await FinishedGame.objects.filter(replay=replay).aexists():
            who.games.add(replay)

    async def save_a_deck(self, device, who):
        saved = await device.post("/api/decks", SKY, "application/json", headers={"X-Person": who.id if who else "new"})
        if who is None:
            self.people.append(who := Someone(saved["X-Person"], "", {device}))
            who.name = next(self.names)
            await device.post(f"/people/{who.id}", {"name": who.name})
        who.decks.add(saved.json()["id"])

    async def pair(self, device, who):
        other, third = self.rng.sample([each for each in self.devices if each is not device], 2)
        if who and (secret := await device.offer(who.id)) and other not in who.devices:
            assert not who.account
            await other.pairing(secret, "spend"), await third.pairing(secret, "spend")
            await other.pairing(secret, "confirm"), await third.pairing(secret, "confirm")
            await self.check(other)
            await device.pairing(secret, "confirm")
            who.devices.add(other)

    async def forget(self, device, who):
        if who:
            ends = re.findall(r'name="end" value="(\d+)"', (await device.get(f"/people/{who.id}")).text)
            assert len(ends) == len(who.devices)
            here = len(ends) == 1 or self.rng.random() < 0.3
            for end in ends[:1] if here else ends[1:]:
                await device.post(f"/people/{who.id}", {"end": end})
            who.devices = who.devices - {device} if here else {device}

    def _log_out(self, device):
        for each in self.on(device, account=True):
            each.devices.remove(device)

    async def sign_up(self, device, who):
        if who and not who.account:
            assert (await device.sign_up(who.name, guest=who.id)).status_code == 302
            self._log_out(device)
            who.devices = set()
            await self.check_tabs()
            who.account, who.devices = True, {device}

    async def log_in(self, device, who):
        if accounts := [each for each in self.people if each.account and device not in each.devices]:
            into = self.rng.choice(accounts)
            guests = [each for each in self.on(device, account=False) if each is who or self.rng.random() < 0.3]
            codes = [code for each in (into, *guests) for code in each.seats]
            answer = await device.log_in(into.name, guest=[each.id for each in guests])
            assert (answer.status_code == 302) == (len(codes) == len(set(codes)))
            if answer.status_code == 302:
                self._log_out(device)
                into.devices.add(device)
                for guest in guests:
                    into.seats, into.decks, into.games = (
                        into.seats | guest.seats,
                        into.decks | guest.decks,
                        into.games | guest.games,
                    )
                    guest.devices = set()
                    self.people.remove(guest)

    async def delete(self, device, who):
        if who:
            await device.post(
                "/account/delete" if who.account else f"/people/{who.id}", {"delete": "", "password": PASSWORD}
            )
            who.devices = set()
            self.people.remove(who)
            self.rooms = [code for code in self.rooms if any(code in each.seats for each in self.people)]
            assert not await SavedDeck.objects.filter(pk__in=who.decks).aexists()
            games = [game async for game in FinishedGame.objects.filter(replay__in=who.games)]
            names = [each.name async for each in Contestant.objects.filter(game__in=games)]
            assert (len(games), re.findall(r"Name\d", json.dumps([names, [game.record for game in games]]))) == (
                len(who.games),
                [],
            )

    async def check_tabs(self):
        for tab, device, who in self.tabs:
            if device not in who.devices:
                assert await close_code(tab) == await refusal(await self.connect(), token=tab.token) == REVOKED
        self.tabs = [(tab, device, who) for tab, device, who in self.tabs if device in who.devices]

    async def check(self, device):
        assert {each["id"] for each in (await device.own())["people"]} == {each.id for each in self.on(device)}
        for who in self.rng.sample(self.on(device), min(2, len(self.on(device)))):
            own, decks = await device.own(who.id), await device.own(who.id, "decks")
            assert sorted(seat["code"] for seat in own["seats"]) == sorted(who.seats)
            assert {game["replay"] for game in own["record"]["recent"]} == who.games
            assert {deck["id"] for deck in decks["own"]} == who.decks

    async def check_rooms(self):
        rooms = await Gateway.current.call(InspectRooms(self.rooms), list[views.Room])
        assert [len(room.seats) + len(room.watchers) + len(room.absent) for room in rooms] == [
            sum(code in each.seats for each in self.people) for code in self.rooms
        ]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PEOPLE_RUNS", "2"))))
async def test_nobody_is_split_in_two_loses_anything_or_stays_open_where_they_were_forgotten(connect, seed):
    rng = Random(seed)
    world = World(connect, [await browser() for _ in range(3)], rng)
    weights = {"join": 6, "play": 2, "save_a_deck": 2, "pair": 3, "forget": 1, "sign_up": 2, "log_in": 5, "delete": 1.5}
    for action in rng.choices(list(weights), list(weights.values()), k=STEPS):
        device = rng.choice(world.devices)
        await getattr(world, action)(device, rng.choice([*world.on(device) * 3, None]))
        await world.check_tabs()
        await world.check_rooms()
        await world.check(device)
    for device in world.devices:
        await world.check(device)
