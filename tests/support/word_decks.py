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
TRADES = ("Baker", "Cook", "Vet", "Tailor", "Miner", "Judge")
FAMILIES = deck_of((trade, "Father", "Mother", "Son", "Daughter") for trade in TRADES)


def other_side(game, wanted):
    return game["word_deck"]["entries"][RANKS.index(wanted[0])][1]


def answer(guest, text=None, wanted=None):
    """The command that asks the first legal target for `wanted`, by default with the right answer."""
    game = guest.game
    wanted = wanted or game["legal"]["ranks"][0]
    ask = guest.hook(game["legal"]["targets"][0], wanted)["Hook"]
    return {"Answer": ask | {"text": other_side(game, wanted) if text is None else text}}
