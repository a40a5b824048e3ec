"""The question that a telnet player is asked in a quiz."""

import msgspec

from lobby.clients.telnet.quiz import Question
from lobby.protocol.framing import hook
from lobby.protocol.views import Game
from tests.support.table import Table
from tests.support.word_decks import deck_of

ANSWERS = ["help / aid", "aid", "aid; support", "aid, relief", "sun", "moon"]
DECK = deck_of(zip(("ayuda", "auxilio", "apoyo", "socorro", "sol", "luna"), ANSWERS, strict=True))


def question(quiz, word):
    ana, _ = Table().room(deck=DECK, quiz=quiz)
    ana.must("StartGame")
    game = msgspec.convert(ana.game, Game)
    rank = "234567"[[entry[0] for entry in game.word_deck.entries].index(word)]
    return Question.before(hook("Ben", rank, game.number, game.turn), game)


def test_no_other_right_answer_is_offered_as_a_wrong_choice():
    assert sorted(question("pick", "auxilio").choices.values()) == ["aid", "moon", "sun"]
    assert len(question("pick", "sol").choices) == 4


def test_an_alternative_that_is_also_a_command_is_taken_for_an_answer():
    asked = question("type", "ayuda")
    assert (asked.could_be_answered_by("help"), asked.could_be_answered_by("hand")) == (True, False)
