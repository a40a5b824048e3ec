"""A seat's view as arrays, and an ask as a number.

The shapes are the same for every table size and house rule, so one policy can sit down anywhere. Seats are counted from
the observer, who is 0, round to the left.
"""

import operator
from math import prod
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.cards import RANKS, SUITS, new_deck
from game.knowledge import certainties
from game.rules import MAX_PLAYERS, Rules
from game.view import Ask, SawAsk, SeatView
from lobby.agent.memory import accounts_for_every_card

Observation: TypeAlias = dict[str, NDArray[Any]]

WANTED = (*RANKS, *new_deck())
"""Whatever some rules let a player ask for: the ranks, and then the cards."""
ACTIONS = (MAX_PLAYERS - 1) * len(WANTED)

_INDEX = {wanted: index for index, wanted in enumerate(WANTED)}
_DECK_SIZE = len(new_deck())
_LARGEST_REFILL = 7


def _rule_features(rules: Rules, players: int) -> list[float]:
    """`opener` is left out, since it has no effect once a game is dealt."""
    return [
        rules.book_size / len(SUITS),
        rules.ranks / len(RANKS),
        rules.lucky_draw,
        rules.refill / _LARGEST_REFILL,
        rules.after_miss == "asked",
        rules.ends == "first_out",
        rules.ask_for == "card",
        rules.has_pond(players),
    ]


FIELDS: dict[str, tuple[int, ...]] = {
    "hand": (len(WANTED),),
    "seated": (MAX_PLAYERS,),
    "card_counts": (MAX_PLAYERS,),
    "books": (MAX_PLAYERS, len(RANKS)),
    "holds": (MAX_PLAYERS, len(WANTED)),
    "lacks": (MAX_PLAYERS, len(WANTED)),
    "last_ask": (MAX_PLAYERS, len(WANTED)),
    "pond": (1,),
    "rules": (len(_rule_features(Rules(), MAX_PLAYERS)),),
}
"""The parts of an observation, in order, and their shapes."""
OBSERVATION_SIZE = sum(map(prod, FIELDS.values()))


def unpack(vector: NDArray[np.float32]) -> Observation:
    """The named parts of an observation's vector. They share its memory."""
    parts, start = {}, 0
    for name, shape in FIELDS.items():
        parts[name] = vector[start : start + prod(shape)].reshape(shape)
        start += prod(shape)
    return parts


def observe(view: SeatView, *, on_turn: bool = True) -> Observation:
    mask = np.zeros(ACTIONS, np.int8)
    if on_turn:
        mask[[action_of(ask, view) for ask in view.legal_asks()]] = 1
    return {"observation": _vector(view), "action_mask": mask}


def action_of(ask: Ask, view: SeatView) -> int:
    return (_place(ask.target, view) - 1) * len(WANTED) + _INDEX[ask.rank]


def ask_of(action: SupportsIndex, view: SeatView) -> Ask:
    """Raises `ValueError` for an action that the mask rules out."""
    asks = {action_of(ask, view): ask for ask in view.legal_asks()}
    if (number := operator.index(action)) not in asks:
        raise ValueError(f"action {number} is masked: the legal ones are {sorted(asks)}")
    return asks[number]


def _place(seat: int, view: SeatView) -> int:
    return (seat - view.seat) % len(view.card_counts)


def _vector(view: SeatView) -> NDArray[np.float32]:
    vector = np.zeros(OBSERVATION_SIZE, np.float32)
    parts = unpack(vector)
    for card in view.hand:
        parts["hand"][_INDEX[card[0]]] += 1 / len(SUITS)
        parts["hand"][_INDEX[card]] = 1
    for seat, (count, books) in enumerate(zip(view.card_counts, view.books, strict=True)):
        place = _place(seat, view)
        parts["seated"][place] = 1
        parts["card_counts"][place] = count / _DECK_SIZE
        for rank in books:
            parts["books"][place, _INDEX[rank]] += view.rules.book_size / len(SUITS)
    # An agent that was cut off from its server has missed events, and nothing can be proved from the rest.
    for seat, known in enumerate(certainties(view) if accounts_for_every_card(view) else ()):
        place = _place(seat, view)
        for wanted, count in known.holds.items():
            parts["holds"][place, _INDEX[wanted]] = count / len(SUITS) if wanted in RANKS else 1
        parts["lacks"][place, [_INDEX[wanted] for wanted in known.lacks]] = 1
    for seat, wanted in {seen.asker: seen.rank for seen in view.history if isinstance(seen, SawAsk)}.items():
        parts["last_ask"][_place(seat, view), _INDEX[wanted]] = 1
    parts["pond"][0] = view.pond / _DECK_SIZE
    parts["rules"][:] = _rule_features(view.rules, len(view.card_counts))
    return vector
