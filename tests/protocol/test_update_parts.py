"""The parts that an `Update` is spliced from."""

import json

import pytest
from msgspec import Struct
from msgspec.structs import fields

from lobby.protocol import update_parts as parts
from lobby.protocol import views


class Empty(Struct): ...


@pytest.mark.parametrize(
    ("whole", "structs", "spliced_in"),
    [
        (views.Room, (parts.LastingRoom, parts.OwnRoom), ("seq", "game")),
        (views.Game, (parts.LastingGame, parts.ChangingGame, parts.OwnGame), ("number",)),
    ],
)
def test_each_field_of_a_view_is_in_one_part_with_the_same_type(whole, structs, spliced_in):
    in_parts = [(field.name, field.type) for struct in structs for field in fields(struct)]
    assert sorted(in_parts) == sorted((each.name, each.type) for each in fields(whole) if each.name not in spliced_in)


@pytest.mark.parametrize(("game", "expected"), [(Empty(), {"number": 2}), (None, None)])
def test_parts_with_no_fields_make_valid_json(game, expected):
    public = parts.public(7, parts.lasting(Empty(), 2, game), game)
    private = parts.private(game, parts.fields(Empty()), parts.events([], gap=True))
    assert json.loads(public + private) == {"Update": {"room": {"seq": 7, "game": expected}, "events": [], "gap": True}}
