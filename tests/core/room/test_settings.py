import pytest


def test_options_amend_the_rules_and_a_preset_is_known_by_its_options(table):
    (ana,) = table.room(1, rules="little")
    ana.must({"Configure": {"rules": {"ranks": 13}}})
    assert ana.room["settings"]["rules"] == ana.room["rules"]
    assert (ana.room["rules"]["ranks"], ana.room["rules"]["book_size"]) == (13, 2)
    ana.must({"Configure": {"rules": {"book_size": 4, "refill": 1}}})
    assert ana.room["settings"]["rules"] == "standard"
    assert ana.events[-1]["changed"] == ["rules"]


def test_listing_a_room_prepares_it_for_strangers(table):
    (ana,) = table.room(1, listed=True)
    assert (ana.room["settings"]["turn_seconds"], ana.room["settings"]["chat"]) == (60, "phrases")
    (ben,) = table.room(1, listed=True, turn_seconds=0, chat="free")
    assert (ben.room["settings"]["turn_seconds"], ben.room["settings"]["chat"]) == (None, "free")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"rules": "chess"}, "invalid_setting"),
        ({"rules": {"ranks": 5}}, "invalid_setting"),
        ({"rules": {"book_size": 3}}, "invalid_setting"),
        ({"max_players": 7}, "invalid_setting"),
        ({"turn_seconds": -1}, "invalid_setting"),
        ({"max_players": 2}, "too_many_seated"),
        ({"faces": "words"}, "invalid_setting"),
        ({"words": "a, b, c, d, e, f"}, "invalid_setting"),
        ({"words": []}, "invalid_setting"),
    ],
)
def test_a_bad_setting_changes_nothing(table, change, code):
    ana, *_ = table.room(3)
    before = ana.room
    assert ana.do({"Configure": {"locked": True, **change}}) == code
    assert ana.second_tab().room == before
