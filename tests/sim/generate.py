"""Random commands, room settings and server policies, built from their types.

Nothing here lists the commands, settings or rules, so a new one is tried without anyone adding it. A field whose type
doesn't say which values make sense, such as a name, must have examples: without them, generating it fails.
"""

import dataclasses

from msgspec import inspect

from game.bots.simple import SimpleBot
from lobby.core.limits import DEAL_RATE, Policy
from lobby.core.rate_limit import Rate
from lobby.protocol import commands
from lobby.protocol.classic import codec as classic
from lobby.protocol.framing import COMMANDS
from tests.support import homework, word_decks

DECKS = [None, word_decks.ANIMALS, word_decks.TEXTBOOK, word_decks.SUMS, word_decks.WORDS, word_decks.FAMILIES]
DECKS += [word_decks.WITH_MEDIA]
EXAMPLES = {
    "code": ["zzzzz"],
    "name": ["Nobody"],
    "target_name": ["Nobody"],
    "into": ["Nobody"],
    "round": [0, 1, 1, 1, 2, 3],
    "homework": [*homework.HOMEWORK, "not-set"],
    "seat": ["", "nobody"],
    "key": ["é"],
    "school_class": ["", "", "3a", "4b"],
    "to": ["Ana", " ben ", "", "Zoë", "Finn", "Stranger 1"],
    "round_seconds": [None, None, 0, 8, 40.5],
    "break_seconds": [None, None, 0, 2],
    "game": [0],
    "turn": [0],
    "text": ["hi", "Hello!", " ", "x" * 999, "x" * 2001],
    "deck": [*DECKS, "no-such-deck", word_decks.deck_of("aabcde")],
}
RESTRICTIONS = {
    "listed_rooms": [True] * 7 + [False],
    "chat": ["free"] * 10 + ["phrases", "off"],
    "guests_can_create": [True] * 15 + [False],
}
"""Rarely on from the start, since much else is then refused."""
POLICY_EXAMPLES = RESTRICTIONS | {
    "lobby_max_players": [2, 3, 4, 6],
    "thinking_min_ms": [0, 50, 200],
    "thinking_max_ms": [200, 400, 1500],
    "simple_bot": [SimpleBot(), SimpleBot(0, 0), SimpleBot(50, 2)],
    "grace_ms": [1500, 3000, 6000],
    "idle_ms": [60_000, 120_000],
    "game_wait_ms": [200_000],
    "kept_ms": [150_000, 300_000],
    "tournament_ms": [250_000],
    "max_tournaments": [1, 3],
    "max_tournaments_per_address": [1, 50],
    "max_rooms": [2, 4, 8],
    "max_sleeping_rooms": [1, 1, 3],
    "max_rooms_per_address": [1, 2, 150],
    "address_limits": [True, False],
    "deal_rate": [DEAL_RATE, DEAL_RATE, Rate(burst=12, per_second=1)],
}
CLASSIC_COMMANDS = sorted(classic.PLAIN_COMMANDS)
OUT_OF_RANGE_SHARE = 0.03
WRONG_ANSWER = "no idea"


def policy(rng):
    """The arguments for a `Policy`."""
    return {field.name: rng.choice(POLICY_EXAMPLES[field.name]) for field in dataclasses.fields(Policy)}


def restrictions(rng):
    """What an operator may change them to before a restart."""
    return {name: rng.choice(sorted(set(values))) for name, values in RESTRICTIONS.items()}


def command(rng, name=None, /, **examples):
    """The body of any command, or of the named one. `examples` are values for fields, such as the names in the room."""
    name = name or rng.choice(list(COMMANDS))
    fields = Generator(rng, EXAMPLES | examples).fields(COMMANDS[name])
    if issubclass(COMMANDS[name], commands.Unwrapped):
        return {name: fields.popitem()[1]}
    return {name: fields} if fields else name


def classic_command(rng, **examples):
    """Any but an ask, which that dialect spells in its own way."""
    return command(rng, rng.choice(CLASSIC_COMMANDS), **examples)


def settings(rng, **examples):
    """A value within range for every setting."""
    return _usable(Generator(rng, EXAMPLES | {"deck": DECKS} | examples, complete=True).fields(commands.Configure))


def tournament_options(rng, **examples):
    """A value within range for every option. It makes no lesson, unless a class is given."""
    examples = {"school_class": [""]} | examples
    options = Generator(rng, EXAMPLES | {"deck": DECKS} | examples, complete=True).fields(commands.CreateTournament)
    return options | {"settings": _usable(options["settings"])}


def maybe_a_lesson(rng):
    """Examples for `tournament_options`. One time in three they make a class's quiz, whose answers are recorded."""
    quiz = {"faces": ["deck"], "deck": [word_decks.ANIMALS, word_decks.TEXTBOOK], "quiz": ["pick", "type"]}
    return {"school_class": [homework.CLASS], **quiz} if rng.random() < 1 / 3 else {}


def _usable(settings):
    return settings | {"deck": word_decks.ANIMALS} if settings["faces"] == "deck" and not settings["deck"] else settings


def legal_ask(rng, game):
    legal = {"target_name": game["legal"]["targets"], "rank": game["legal"]["ranks"]}
    body = command(rng, "Hook", game=[game["number"]], turn=[game["turn"]], **legal)
    if game["quiz"] == "off":
        return body
    return {"Answer": body["Hook"] | {"text": _answer_for(rng, game, body["Hook"]["rank"])}}


def closing_answer(rng, room):
    return homework.question(room, _answer_for(rng, room["game"], room["practice"]["questions"][0]))


def _answer_for(rng, game, wanted):
    right = rng.choice(word_decks.right_answers(game, wanted))
    return rng.choice((right, right, right.upper(), f" {right}", WRONG_ANSWER))


class Generator:
    def __init__(self, rng, examples, *, complete=False):
        self._rng, self._examples = rng, examples
        self._complete = complete
        """Leave no optional field out, and keep every number within its range."""

    def fields(self, struct):
        fields = inspect.type_info(struct).fields
        return {
            field.name: self._value(field.name, field.type)
            for field in fields
            if field.required or self._complete or self._rng.random() < min(0.5, 2.5 / len(fields))
        }

    def _value(self, name, kind):
        rng = self._rng
        if name in self._examples:
            return rng.choice(self._examples[name])
        match kind:
            case inspect.UnionType():
                return self._value(name, rng.choice(kind.types))
            case inspect.StructType():
                return self.fields(kind.cls)
            case inspect.LiteralType():
                return rng.choice(kind.values)
            case inspect.BoolType():
                return rng.random() < 0.5
            case inspect.NoneType():
                return None
            case inspect.IntType(ge=int(least), le=int(most)):
                if not self._complete and rng.random() < OUT_OF_RANGE_SHARE:
                    return rng.choice((least - 1, most + 1))
                # Mostly the low end, where tables fill, clocks run out and games finish soonest.
                return rng.choice((least, least + 1, least + 1, least + 2, rng.randint(least, most), most))
        raise LookupError(f"the simulator has no examples for the field {name!r}")
