"""How long a teacher's pages take after a year of homework: `python -m benchmarks.classes`.

Each pupil answers each word five times, in the one homework of its deck. The pages are fetched in this process, through
all the middleware and compressed, from a SQLite file.
"""

import argparse
import logging
import os
import time
from datetime import timedelta
from random import Random
from statistics import median

import django
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"  # The real ones, on a throwaway data folder.
django.setup()

from benchmarks import markdown  # noqa: E402
from tests.support import classes  # noqa: E402
from tests.support.web import PASSWORD  # noqa: E402
from tests.support.word_decks import deck_of  # noqa: E402

TARGET_MS = 300
DECK_SIZES = (25, 200)
"""A deck for each week, and the largest decks."""
TRIES = 5
WORDS_IN_A_GAME = 8


@transaction.atomic
def fill(pupil_count, word_count, deck_size):
    """Pupils take turns, so that each one's answers are spread through the table as real ones are."""
    rng, decks = Random(1), max(1, word_count // deck_size)
    school_class, pupils = classes.make_class([f"Pupil {n}" for n in range(pupil_count)], f"Decks of {deck_size}")
    for number in range(decks):
        sides = [(f"word {number} {n}", f"palabra {number} {n}") for n in range(deck_size)]
        began = timezone.now() - timedelta(days=280 * (decks - number) / decks)
        deck = classes.save_deck(deck_of(sides, f"Deck {number}"))
        work = classes.set_homework(school_class, deck, due_on=began.date() + timedelta(days=280 // decks + 7))
        tried = [first for first, _ in sides] * TRIES
        for start in range(0, len(tried), WORDS_IN_A_GAME):
            dealt, at = tried[start : start + WORDS_IN_A_GAME], began + timedelta(hours=start / WORDS_IN_A_GAME)
            for pupil in pupils:
                missed = [word for word in dealt if rng.random() < 0.2]
                classes.record_game(pupil, work, [word for word in dealt if word not in missed], missed, at)
    return school_class, pupils


def milliseconds(browser, path, repeats):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        assert browser.get(path).status_code == 200
        times.append(1000 * (time.perf_counter() - began))
    return median(times)


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.classes", description=__doc__)
    parser.add_argument("--pupils", type=int, default=35)
    parser.add_argument("--words", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=5)
    given = parser.parse_args()
    logging.disable(logging.INFO)
    call_command("migrate", verbosity=0)
    browser = Client(headers={"Host": "localhost", "Accept-Encoding": "gzip"})
    browser.post("/account/log-in", {"username": classes.teacher().name, "password": PASSWORD})

    title = f"Median ms, with {given.pupils * given.words * TRIES:,} answers in each class"
    markdown.heading(title, "Words in a deck", "The class's page", "A pupil's", "The hardest words", "All homework")
    slowest = 0
    for size in DECK_SIZES:
        school_class, pupils = fill(given.pupils, given.words, size)
        paths = ("", f"/pupils/{pupils[0].pk}", "/hardest", "/homework")
        times = [milliseconds(browser, f"/classes/{school_class.id}{path}", given.repeats) for path in paths]
        markdown.row(size, *times)
        slowest = max(slowest, times[0])
    print(f"\nThe target for the class's page is {TARGET_MS} ms.")
    raise SystemExit(slowest > TARGET_MS)


if __name__ == "__main__":
    main()
