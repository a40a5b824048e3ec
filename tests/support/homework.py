"""Homework on a `Table`, which has no database: what a web process would tell the worker, and a pupil's moves."""

from functools import cache
from zlib import crc32

import msgspec
from msgspec.structs import replace

from lobby.core.messages import Assignment, Request
from lobby.core.room import practice
from lobby.protocol import commands
from lobby.protocol.decks import WordDeck
from tests.support import word_decks

CLASS = "3a"
HOMEWORK = {
    "animals": (word_decks.ANIMALS, False, "type"),
    "textbook": (word_decks.TEXTBOOK, True, "type"),
    "sums": (word_decks.SUMS, True, "pick"),
    "pictures": (word_decks.WITH_MEDIA, False, "pick"),
}
"""By its id, which is also its deck's: the deck, whether it is flipped, and the quiz. All of it is set for `CLASS`."""


def request(socket, person, command, command_id):
    """As the socket's decoder makes it. A token here is its player's id, and the words needed vary with the id."""
    checked = None
    if isinstance(command, commands.Practise):
        checked = command.seat or None
    elif isinstance(command, commands.PlayHomework) and command.homework in HOMEWORK and person.school_class == CLASS:
        checked = _assignment(command.homework, crc32(command_id.encode()) % 3)
    elif getattr(command, "school_class", "") and isinstance(deck := commands.deck_in(command), WordDeck):
        command = commands.with_deck(command, replace(deck, id=deck.name.lower()))
    return Request(socket, command, command_id, checked)


def pupil(table, number=1, **details):
    return table.guest("Fox", pupil=number, school_class=CLASS, **details)


def question(room, text=None):
    """The command that answers the next closing question, by default rightly."""
    game, rank = room["game"], room["practice"]["questions"][0]
    text = word_decks.other_side(game, rank) if text is None else text
    return {"Answer": {"target_name": "", "rank": rank, "game": game["number"], "turn": game["turn"], "text": text}}


def play_the_game(guest, missing=0):
    """As far as its closing questions. So many asks begin with a wrong answer."""
    while guest.playing:
        if not guest.to_move:
            guest.table.wait(1)
            continue
        if (missing := missing - 1) >= 0:
            guest.must(word_decks.answer(guest, "no idea"))
        guest.must(word_decks.answer(guest))


def play_it_all(guest, missing=0):
    play_the_game(guest, missing)
    while guest.room["practice"]["questions"]:
        guest.must(question(guest.room))


@cache
def _assignment(homework, first):
    written, flipped, quiz = HOMEWORK[homework]
    deck = replace(msgspec.convert(written, WordDeck).typed(), id=homework)
    deck = deck.flipped() if flipped else deck
    return Assignment(homework, *practice.narrowed(deck, deck.entries[first:][: practice.RULES.ranks]), quiz)
