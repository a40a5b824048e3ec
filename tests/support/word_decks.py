"""Word decks of each kind, as a client writes them."""

from game.cards import RANKS

SPANISH = {
    "dog": "perro", "cat": "gato", "bird": "pájaro", "fish": "pez", "horse": "caballo", "cow": "vaca", "lion": "león",
    "bear": "oso", "wolf": "lobo", "duck": "pato", "mouse": "ratón", "frog": "rana", "goat": "cabra", "pig": "cerdo",
    "sheep": "oveja",
}  # fmt: skip


def deck_of(entries, name="Test", languages=()):
    return {"name": name, "languages": list(languages), "entries": [list(entry) for entry in entries]}


ANIMALS = deck_of(SPANISH.items(), "Animals", ("en", "es"))
WORDS = deck_of([word] for word in list(SPANISH)[:7])
SUMS = deck_of((f"{a} × {b}", str(a * b)) for a in range(1, 5) for b in range(1, 5))
"""Sixteen sums with nine answers between them."""
NOTATION = {
    ("fast", "rápido/a"): (("fast", "quick"), ("rápido", "rápida")),
    ("quick", "rápido/a"): (("fast", "quick"), ("rápido", "rápida")),
    ("big", "grande"): (("big", "large"), ("grande", "amplio")),
    ("large, big", "amplio / grande"): (("big", "large"), ("grande", "amplio")),
    ("to take (a photo)", "sacar (una foto)"): (("to take", "to take a photo"), ("sacar", "sacar una foto")),
    ("dentist", "(el/la) dentista"): (("dentist",), ("dentista", "la dentista")),
    ("ice-cream", "helado; nieve"): (("ice cream",), ("helado", "nieve")),
    ("half", "1/2"): (("half",), ("½",)),
}
"""Entries in a textbook's notation, some with a side in common, and right answers for their first and second sides."""
TEXTBOOK = deck_of(NOTATION, "Textbook", ("en", "es"))
TRADES = ("Baker", "Cook", "Vet", "Tailor", "Miner", "Judge")
FAMILIES = deck_of((trade, "Father", "Mother", "Son", "Daughter") for trade in TRADES)
PICTURE, SOUND = "a" * 32 + ".webp", "b" * 32 + ".mp3"
SENTENCE = {"question": "¿Tienes {}?", "yes": "¡Sí, toma!", "no": "¡No, pesca!"}
WITH_MEDIA = deck_of(list(SPANISH.items())[:8], "Pictures", ("en", "es")) | {
    "details": [
        {
            "cells": [
                {"text": word, "picture": PICTURE, "hide_word": True},
                {"text": answer, "sound": SOUND, "form": f"un {answer}"},
            ]
        }
        for word, answer in list(SPANISH.items())[:8]
    ],
    "sentences": [None, SENTENCE],
}


def other_side(game, wanted):
    return game["word_deck"]["entries"][RANKS.index(wanted[0])][1]


def right_answers(game, wanted):
    """The card's other side as it is written and, in `TEXTBOOK`, what else is right for it."""
    card = tuple(game["word_deck"]["entries"][RANKS.index(wanted[0])])
    return (card[1], *(NOTATION[card][1] if card in NOTATION else NOTATION.get(card[::-1], [()])[0]))


def answer(guest, text=None, wanted=None):
    return answer_in(guest.game, text, wanted)


def answer_in(game, text=None, wanted=None):
    """The command that asks the first legal target for `wanted`, by default with the right answer."""
    wanted = wanted or game["legal"]["ranks"][0]
    ask = {"target_name": game["legal"]["targets"][0], "rank": wanted, "game": game["number"], "turn": game["turn"]}
    return {"Answer": ask | {"text": other_side(game, wanted) if text is None else text}}
