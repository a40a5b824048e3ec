"""Classes, homework and answers, put straight into the database."""

import secrets
from datetime import timedelta

import msgspec
from django.utils import timezone

from lobby.classes import homework, roster
from lobby.decks import saved
from lobby.models import Account, Answer
from lobby.people import registration
from lobby.protocol.decks import WordDeck
from tests.support.web import PASSWORD
from tests.support.word_decks import ANIMALS


def teacher(name="Ms Reed"):
    return Account.objects.filter(name=name).first() or registration.sign_up(name, PASSWORD, "")


def make_class(names=("Ana", "Ben", "Cleo"), name="Year 3", account=None):
    """The class, and its pupils in the order of `names`."""
    school_class = roster.create(account or teacher(), name, [])
    return school_class, roster.add(school_class, names)


def save_deck(deck=ANIMALS, owner=None):
    return saved.create(msgspec.convert(deck, WordDeck), owner=owner)


def set_homework(school_class, deck=None, pupils=None, **fields):
    """By default, picking among `ANIMALS`, due in a week. `deck` is a saved one."""
    fields = {"quiz": "pick", "due_on": timezone.localdate() + timedelta(days=7)} | fields
    return homework.assign(school_class, (deck or save_deck()).read_deck(), pupils, **fields)


def record_game(pupil, work, right=(), missed=(), at=None, lesson=False):
    """As the worker would: the misses, and then the right answers. Words are named by their first sides."""
    ids = {entry.words[0]: entry.id for entry in work.deck.read_deck().details}
    shared = {"pupil": pupil, "homework": "" if lesson else work.id, "deck": work.deck.deck_id}
    shared |= {"game": secrets.token_hex(8), "at": at or timezone.now()}
    tries = [*((word, False) for word in missed), *((word, True) for word in right)]
    Answer.objects.bulk_create(Answer(entry=ids[word], right=was_right, **shared) for word, was_right in tries)
