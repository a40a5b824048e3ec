"""A strategy's view, rebuilt from frames, against the one that the server gives its own bots."""

import json

import msgspec
import pytest

from game.bots import LEVELS
from game.rules import PRESETS
from game.view import SawAsk, SawDraw, seat_view
from lobby.agent.classic_snapshots import SnapshotTracker
from lobby.agent.memory import PublicHistory, accounts_for_every_card
from lobby.agent.strategy import load
from lobby.protocol import client_codec
from lobby.protocol.classic.frames import GameSnapshot
from lobby.protocol.resumable import Update
from tests.support.table import Table

HOUSE_RULES = {"ranks": 7, "refill": 7, "after_miss": "asked"}


class Reader:
    """Feeds one guest's frames to a `PublicHistory`."""

    def __init__(self, guest):
        self.guest, self.history = guest, PublicHistory()

    def view(self):
        for frame in self.guest.news():
            if isinstance(update := client_codec.read(json.dumps(frame)), Update):
                self.history.extend(update.events, gap=update.gap)
                self.room = update.room
        game = self.room.game
        return self.history.view(game.rules, game.players, self.room.you, game.hand, game.deck_size, game.legal.targets)


def running_game(table, code):
    return table.state.directory.rooms[code].match.game


@pytest.mark.parametrize("rules", [*PRESETS, HOUSE_RULES, {"ends": "first_out"}], ids=str)
@pytest.mark.parametrize("size", [2, 3, 6])
def test_the_view_is_the_servers_at_every_turn_of_two_games(rules, size):
    table = Table(seed=size)
    guests = table.game(size, rules=rules)
    readers = [Reader(guest) for guest in guests]
    for number in (1, 2):
        game = running_game(table, guests[0].code)
        assert (guests[0].game["number"], game.ending) == (number, None)
        while game.active is not None:
            view = readers[game.active].view()
            assert view == seat_view(game, game.active)
            assert accounts_for_every_card(view)
            guests[game.active].ask_anything()
        for guest in guests:
            guest.must("PlayAgain")


@pytest.mark.parametrize("level", LEVELS)
def test_after_a_gap_the_history_is_the_true_tail_and_our_bots_still_play(level):
    table = Table()
    ana, *_ = guests = table.game(3, rules="standard")
    game, reader = running_game(table, ana.code), Reader(ana)
    reader.view()
    while len(game.moves) < 20:
        guests[game.active].ask_anything()
    for _ in range(240):
        ana.must({"Configure": {}})
    ana.connect(after=(ana.code, 1))
    assert ana.bodies("Update")[0]["gap"]
    while game.active is not None:
        if game.active == 0:
            view, truth = reader.view(), seat_view(game, 0).history
            assert len(view.history) < len(truth)
            assert view.history == truth[len(truth) - len(view.history) :]
            assert all(isinstance(seen, SawAsk) for seen in view.history[:1])
            assert not accounts_for_every_card(view)
            assert load(level)(view) in view.legal_asks()
        guests[game.active].ask_anything()


@pytest.mark.parametrize("rules", ["standard", "little", {"ask_for": "card", "ranks": 6}], ids=str)
def test_the_hard_bot_plays_wherever_a_gap_cuts_the_history(rules):
    table, hard = Table(), load("hard")
    guests = table.game(3, rules=rules)
    game = running_game(table, guests[0].code)
    while game.active is not None:
        view = seat_view(game, game.active)
        for cut in [index for index, seen in enumerate(view.history) if isinstance(seen, SawAsk)]:
            assert hard(msgspec.structs.replace(view, history=view.history[cut:])) in view.legal_asks()
        guests[game.active].ask_anything()


def classic_views(seed, rules):
    """At each turn of a classic player in the middle seat: their view, and the server's."""
    table = Table(seed)
    ana, cy, terminal = table.room(1, rules=rules)[0], table.guest("Cy"), table.terminal()
    terminal.say({"JoinLobby": ana.code})
    cy.must({"JoinLobby": ana.code})
    ana.must("StartGame")
    game, tracker, taken = running_game(table, ana.code), SnapshotTracker(terminal.name, 1, number=1), 0
    while game.active is not None:
        snapshots = terminal.bodies("GameSnapshot")
        for snapshot in snapshots[taken:]:
            tracker.apply(msgspec.convert(snapshot, GameSnapshot))
        taken = len(snapshots)
        if game.active == 1:
            yield tracker.view(), seat_view(game, 1)
        (ana, terminal, cy)[game.active].ask_anything()


@pytest.mark.parametrize("seed", range(8))
def test_under_classic_rules_snapshots_give_the_servers_view(seed):
    ours, servers = zip(*classic_views(seed, "classic"), strict=True)
    assert ours == servers


def test_snapshots_show_that_there_is_no_pond():
    for ours, servers in classic_views(0, {"pond": False}):
        assert ours.rules.has_pond(len(ours.card_counts)) == servers.rules.has_pond(len(ours.card_counts))
        assert accounts_for_every_card(ours)


@pytest.mark.parametrize("rules", ["standard", HOUSE_RULES], ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_under_other_rules_snapshots_miss_only_the_rules_and_a_lucky_last_card(seed, rules):
    for ours, servers in classic_views(seed, rules):
        assert load("hard")(ours) in servers.legal_asks()
        assert ours.rules.ranks == servers.rules.ranks
        assert msgspec.structs.replace(ours, rules=servers.rules, history=servers.history) == servers
        wrong = [(a, b) for a, b in zip(ours.history, servers.history, strict=True) if a != b]
        assert len(wrong) <= (servers.pond == 0)
        assert all((a, b) == (SawDraw(b.seat, 1, "go_fish"), SawDraw(b.seat, 1, "lucky")) for a, b in wrong)
