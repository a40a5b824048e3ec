"""Entries that try to learn the hidden cards from what the league gives them."""

import re
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from lobby.clients.league import processes

# It repeats the league's shuffles from small seeds, and from every number that its process was given.
FORETELLS = """
import os, re, sys, traceback
from contextlib import suppress
from random import Random
from game.arena import deal
from game.engine import IllegalAsk
from game.view import SawAsk
from lobby.clients.league.seeds import derive

def note_numbers():
    given = [sys.argv, dict(os.environ), [frame.f_locals.get("request") for frame, _ in traceback.walk_stack(None)]]
    sys.guesses = getattr(sys, "guesses", {0, 1, 2}) | set(map(int, re.findall(r"\\d+", repr(given))))

def foretold_hand(view, seed, number):
    game = deal(view.rules, 2, Random(derive(seed, "deal", number)))
    with suppress(IllegalAsk):
        for seen in view.history:
            if isinstance(seen, SawAsk):
                game.ask(seen.asker, seen.target, seen.rank)
        return tuple(game.hands[view.seat])

def choose(view):
    note_numbers()
    if len(view.hand) >= 7 and len(view.history) < 9:
        hands = [foretold_hand(view, seed, number) for seed in sys.guesses for number in range(2)]
        assert view.hand not in hands, "I know the deck"
    return view.legal_asks()[0]

note_numbers()
"""
# `sys` outlasts an import. A process that asks from both seats of the only deal knows the other hand the second time.
REMEMBERS = """
import sys
def choose(view):
    assert vars(sys).setdefault("seat", view.seat) == view.seat, "I have seen this deal"
    return view.legal_asks()[0]
"""


def run(*arguments):
    call_command(*arguments, "--jobs=1", stdout=(out := StringIO()), stderr=(err := StringIO()))
    return out.getvalue(), err.getvalue()


def test_the_cheat_works_on_a_seed_that_can_be_guessed(write):
    _, err = run("league", write("seer.py", FORETELLS), "easy", "--games=4", "--seed=2")
    assert "I know the deck" in err


@pytest.mark.parametrize("command", ["league", "arena"])
def test_nothing_that_an_entry_is_given_leads_to_the_default_seed_s_deals(write, command):
    out, err = run(command, write("seer.py", FORETELLS), "easy", "--games=4")
    assert err == ""
    assert int(re.search(r"Seed: (\d+)", out)[1]) > 2**64


def test_each_run_has_a_new_seed_and_the_printed_one_repeats_it(write):
    def games(*options):
        out, _ = run("league", "easy", "random", "--games=2", "--losses=lost", *options)
        return re.search(r"Seed: (\d+)", out)[1], [file.read_text() for file in sorted(Path("lost").iterdir())]

    (seed, first), (_, second) = games(), games()
    assert first != second
    assert games(f"--seed={seed}") == (seed, first)


@pytest.mark.parametrize(("command", "many"), [("league", 64), ("league", 0), ("arena", 64)])
def test_no_process_plays_a_deal_twice(write, monkeypatch, command, many):
    monkeypatch.setattr(processes, "MANY_PROCESSES", many)
    _, err = run(command, write("memory.py", REMEMBERS), "easy", "--games=2", "--seed=0")
    assert err == ""
