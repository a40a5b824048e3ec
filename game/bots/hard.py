"""The hard bot, which scores every ask with a small neural network and makes the one that scores highest.

The best ask is often not the likeliest catch. Cards that are caught but don't make a book stay in a hand that everyone
now knows about, and whoever draws the last of the rank can take them. So the bot lets others collect a rank, and asks
for it when that completes a book.

The files in `weights/` are written by `make weights`. docs/tuning.md says how they are trained and measured.
"""

from importlib.resources import files
from random import Random

import msgspec

from game.bots.features import Features
from game.bots.hard_cards import hard_card_bot
from game.bots.network import Network
from game.rules import Rules
from game.view import Ask, SeatView

NETWORKS = {
    file.name.removesuffix(".json"): msgspec.json.decode(file.read_bytes(), type=Network)
    for file in (files("game.bots") / "weights").iterdir()
    if file.name.endswith(".json")
}
LIKELIEST_CATCH = Network(Features(catch=1))


def hard_bot(view: SeatView, rng: Random) -> Ask:
    bot = hard_card_bot if view.rules.ask_for == "card" else network_for(view.rules, len(view.card_counts))
    return bot(view, rng)


def network_for(rules: Rules, players: int) -> Network:
    if rules.book_size == 2:  # Every catch is a book, so there is nothing to wait for.
        return LIKELIEST_CATCH
    if players == 2:
        return NETWORKS["two_players" if rules.lucky_draw else "no_lucky_draw"]
    if not rules.pond:
        return NETWORKS["no_pond"]
    if rules.after_miss == "asked":
        return NETWORKS["turn_to_asked"]
    return NETWORKS["first_out" if rules.ends == "first_out" else "more_players"]
