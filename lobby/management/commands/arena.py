"""`gofish arena`."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import dataclass
from random import Random
from statistics import fmean
from time import process_time
from typing import Any, get_args

import msgspec
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from game.arena import CONFIDENCE, at_random, tournament, win_share
from game.bots import Bot, Level, bot_for
from game.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS, Rules, abbreviate
from game.view import Ask, SeatView


@dataclass
class Entrant:
    """A bot, and the CPU time that it has used."""

    name: str
    bot: Bot
    decisions: int = 0
    seconds: float = 0

    def __call__(self, view: SeatView, rng: Random) -> Ask:
        start = process_time()
        ask = self.bot(view, rng)
        self.seconds += process_time() - start
        self.decisions += 1
        return ask


class Command(BaseCommand):
    help = "Plays bots against each other, and reports each one's share of the wins."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("players", nargs="+", metavar="LEVEL", help="easy, medium, hard or random, for each seat")
        parser.add_argument("--games", type=_count, default=1000, metavar="N", help="how many to play (default: 1000)")
        parser.add_argument(
            "--rules",
            type=_rules,
            default="standard",
            help="a preset, changes to one, or both: little, ranks=8, classic,after_miss=asked (default: standard)",
        )
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games (default: 0)")

    def handle(self, *args: Any, **options: Any) -> None:
        entrants, rules, games = _entrants(options["players"]), options["rules"], options["games"]
        shares, lengths, cut_short = [], [], 0
        outcomes = tournament(rules, entrants, games, options["seed"])
        try:
            for outcome in tqdm(outcomes, total=games, unit="game", leave=False, disable=None):
                shares.append(outcome.shares)
                lengths.append(len(outcome.game.moves))
                cut_short += outcome.game.ending == "ask_limit"
        except KeyboardInterrupt:
            raise CommandError(f"interrupted after {len(shares):,} of {games:,} games", returncode=130) from None

        write = self.stdout.write
        write(f"Games: {games:,}. Rules: {_describe(rules)}. Seed: {options['seed']}. Par: {1 / len(entrants):.1%}.\n")
        write(f"{'Player':8}{'Win share':>10}{f'{CONFIDENCE:.0%} interval':>19}{'CPU an ask':>13}")
        for entrant, own in zip(entrants, zip(*shares, strict=True), strict=True):
            mean, low, high = win_share(own)
            average_ms = 1000 * entrant.seconds / max(1, entrant.decisions)
            interval = f"{low:.1%} to {high:.1%}"
            write(f"{entrant.name:8}{mean:10.1%}{interval:>19}{average_ms:10.3f} ms")
        write(f"Asks a game: {fmean(lengths):.0f} on average, {max(lengths)} at most. Hit the limit: {cut_short}.")


def _entrants(typed: list[str]) -> list[Entrant]:
    bots = {level: bot_for(level, settings.GOFISH_POLICY.simple_bot) for level in get_args(Level)} | {
        "random": at_random
    }
    names = _words(" ".join(typed))
    for name in names:
        if name not in bots:
            raise CommandError(f"{name!r} is not a level: choose from {', '.join(bots)}")
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise CommandError(f"name {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(names)}")
    return [Entrant(name, bots[name]) for name in names]


def _count(typed: str) -> int:
    digits = re.sub(r"[\s,_]", "", typed)
    if not digits.isdecimal() or not int(digits):
        raise ArgumentTypeError(f"{typed!r} is not a whole number above 0")
    return int(digits)


def _rules(typed: str) -> Rules:
    base, changes = PRESETS["standard"], {}
    for word in _words(re.sub(r"\s*=\s*", "=", typed).replace("-", "_")):
        option, equals, value = word.partition("=")
        if equals:
            changes[option] = {"yes": "true", "no": "false"}.get(value, value)
        elif word in PRESETS:
            base = PRESETS[word]
        else:
            raise ArgumentTypeError(f"{word!r} is neither a preset ({', '.join(PRESETS)}) nor OPTION=VALUE")
    try:
        return msgspec.convert(msgspec.structs.asdict(base) | changes, Rules, strict=False)
    except msgspec.ValidationError as error:
        raise ArgumentTypeError(f"{error}. The options are {', '.join(Rules.__struct_fields__)}") from None


def _words(typed: str) -> list[str]:
    return typed.lower().replace(",", " ").split()


def _describe(rules: Rules) -> str:
    if isinstance(preset := abbreviate(rules), str):
        return preset
    return ",".join(f"{option}={value}".lower() for option, value in msgspec.structs.asdict(rules).items())
