"""No command, setting or rule can be left out of the simulator."""

from random import Random

import pytest
from msgspec import Struct

from game.rules import Rules
from lobby.protocol.framing import COMMANDS, split
from lobby.protocol.settings import Settings
from tests.sim import generate
from tests.support.table import Table


def test_every_command_is_generated():
    rng = Random(0)
    assert {split(generate.command(rng))[0] for _ in range(1000)} == COMMANDS.keys()


def test_every_setting_and_every_rule_of_a_room_is_changed():
    rng, (leader,) = Random(0), Table().room(1)
    settings, rules = [], []
    for _ in range(1000):
        leader.do(generate.command(rng, "Configure"))
        settings.append(leader.room["settings"]), rules.append(leader.room["rules"])
    for kind, seen in ((Settings, settings), (Rules, rules)):
        assert [name for name in kind.__struct_fields__ if all(each[name] == seen[0][name] for each in seen)] == []


def test_a_field_that_its_type_does_not_describe_needs_examples():
    class Wager(Struct):
        stake: str

    with pytest.raises(LookupError, match="'stake'"):
        generate.Generator(Random(0), generate.EXAMPLES).fields(Wager)
