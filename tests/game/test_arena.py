"""Measuring bots, and `gofish arena`."""

from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from game.arena import win_share
from game.bots.simple import SimpleBot


def arena(*arguments):
    call_command("arena", "--seed=0", *arguments, stdout=(out := StringIO()))
    return out.getvalue().splitlines()


def without_timings(lines):
    return [line[:37] if " ms" in line else line for line in lines]


@pytest.mark.parametrize(
    ("shares", "expected"),
    [([1, 0] * 50, (0.5, 0.4038, 0.5962)), ([1] * 10, (1, 0.7225, 1)), ([0] * 10, (0, 0, 0.2775))],
)
def test_the_interval_is_wilson_s(shares, expected):
    assert win_share(shares) == pytest.approx(expected, abs=1e-4)


def test_the_command_reports_a_share_for_each_player():
    title, _, *rows, lengths = arena("hard", "easy", "random", "--games", "12", "--rules", "classic")
    assert title == "Games: 12. Rules: classic. Seed: 0. Par: 33.3%."
    assert [row.split()[0] for row in rows] == ["hard", "easy", "random"]
    assert sum(float(row.split()[1].rstrip("%")) for row in rows) == pytest.approx(100, abs=0.2)
    assert lengths.endswith("Hit the limit: 0.")


def test_a_tie_splits_the_win():
    _, _, *rows, _ = arena("random", "random", "--games", "25", "--rules", "little")
    assert sum(float(row.split()[1].rstrip("%")) for row in rows) == pytest.approx(100)


def test_medium_plays_with_the_server_s_settings(settings):
    arguments = "medium", "easy", "--games", "6"
    usual = without_timings(arena(*arguments))
    settings.GOFISH_POLICY = replace(settings.GOFISH_POLICY, simple_bot=SimpleBot(0, 100))
    assert without_timings(arena(*arguments)) != usual


def test_the_seed_decides_the_games():
    first, again, other = (without_timings(arena("medium", "easy", "--games", "9", "--seed", n)) for n in "112")
    assert first == again
    assert first[1:] != other[1:]


def test_case_spaces_and_separators_make_no_difference():
    typed = arena("HARD,", " Medium", "--games", " 1_0 ", "--rules", "Little, Lucky-Draw = No  RANKS=6")
    clean = arena("hard", "medium", "--games", "10", "--rules", "little,lucky_draw=false,ranks=6")
    assert without_timings(typed) == without_timings(clean)
    assert "book_size=2,ranks=6,lucky_draw=false,refill=3" in clean[0]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("hard", "name 2 to 6 players, not 1"),
        ("easy " * 7, "name 2 to 6 players, not 7"),
        ("hard expert", "'expert' is not a level: choose from easy, medium, hard, random"),
        ("hard easy --games 0", "'0' is not a whole number above 0"),
        ("hard easy --games 1.5", "'1.5' is not a whole number above 0"),
        ("hard easy --rules poker", "'poker' is neither a preset"),
        ("hard easy --rules ranks=3", ">= 6"),
        ("hard easy --rules jokers=2", "unknown field `jokers`"),
    ],
)
def test_bad_input_gets_a_clear_error(arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        arena(*arguments.split())


def test_an_agents_strategy_can_enter_and_is_held_to_the_rules(tmp_path):
    source = tmp_path / "Entrant.py"
    source.write_text("def first(view):\n    return view.legal_asks()[0]\n\ndef cheat(view):\n    return 9, 'Z'\n")
    printed = StringIO()
    call_command("arena", f"{source}:first", "medium", games=3, stdout=printed)
    assert f"{source}:first" in printed.getvalue()
    with pytest.raises(CommandError, match=r"Entrant.py:4: the strategy returned \(9, 'Z'\), which isn't a legal ask"):
        call_command("arena", f"{source}:cheat", "medium", games=3)
