"""A quiz over telnet: an ask brings a question, the next line answers it, and the server says whether it was right."""

from collections.abc import Iterator
from random import Random
from string import ascii_lowercase
from typing import NamedTuple, Self

from msgspec.structs import asdict

from game.cards import RANKS
from lobby.clients.narration.wording import unaccented
from lobby.core.notation import accepted
from lobby.protocol.commands import Answer, Hook
from lobby.protocol.decks import without_picture
from lobby.protocol.refusals import Code
from lobby.protocol.views import Game

CHOICES = 4


class Question(NamedTuple):
    ask: Hook
    word: str
    answers: list[str]
    """The other side of every card in the game."""
    choices: dict[str, str]
    """By their letters. There are none if the answer is to be typed."""

    @classmethod
    def before(cls, ask: Hook, game: Game) -> Self:
        assert game.word_deck
        word, right = game.word_deck.entries[RANKS.index(ask.rank[0])]
        answers = [answer for _, answer in game.word_deck.entries]
        if game.quiz == "type" and any(character.isalnum() for character in right):  # A picture can't be typed.
            return cls(ask, word, answers, {})
        # Seeded, or asking again and again would show which choice is always there.
        rng = Random(f"{game.seal} {game.turn} {word}")
        also_right = (ask.rank[0], *game.also_right.get(ask.rank[0], ()))
        wrong = [answer for rank, answer in zip(RANKS, answers, strict=False) if rank not in also_right]
        choices = [right, *rng.sample(wrong, min(len(wrong), CHOICES - 1))]
        rng.shuffle(choices)
        letters = [letter for letter in ascii_lowercase if letter not in map(_plain, answers)]
        return cls(ask, word, answers, dict(zip(letters, choices, strict=False)))

    def is_open(self, game: Game) -> bool:
        return (game.number, game.turn) == (self.ask.game, self.ask.turn) and not game.result

    def prompt(self) -> str:
        choices = "; ".join(f"{letter} for {choice}" for letter, choice in self.choices.items())
        return f"What is the other side of {self.word}? Type {choices or 'it'}."

    def correction(self) -> str:
        right = self.answers[RANKS.index(self.ask.rank[0])]
        return f"No, {self.word} is {right}. That cost you nothing: answer again, or ask for something else."

    def could_be_answered_by(self, typed: str) -> bool:
        return _plain(typed) in (_plain(form) for answer in self.answers for form in accepted(answer, ""))

    def answer(self, typed: str) -> Answer:
        return Answer(**asdict(self.ask), text=self.choices.get(_plain(typed), typed))


def fault(ask: Hook, game: Game) -> Code | None:
    """Why the server would refuse this ask. Nobody should answer a question only to hear that."""
    if ask.target_name not in game.legal.targets:
        return "cannot_target_yourself" if ask.target_name == game.active else "unknown_player"
    if ask.rank in game.legal.ranks:
        return None
    return "card_held" if ask.rank in game.hand else "rank_not_held"


def verdict_lines(before: Game, now: Game) -> Iterator[str]:
    """For an answer that made its ask. A wrong one may change nothing in the game, so `correction` tells of those."""
    if now.answer and now.word_deck and now.answer != before.answer and now.answer.verdict != "wrong":
        _, right = now.word_deck.entries[RANKS.index(now.answer.rank)]
        yield "Right!" if now.answer.verdict == "right" else f"Nearly: mind the accents in {right}."


def _plain(text: str) -> str:
    return unaccented(without_picture(text)).strip(" .)")
