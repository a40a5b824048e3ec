"""`gofish arena`."""

import asyncio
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
from lobby.agent import strategy
from lobby.client.errors import StrategyError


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
        parser.add_argument("players", nargs="+", metavar="LEVEL", help="easy, medium, hard, random or module:function")
        parser.add_argument("--games", type=_count, default=1000, metavar="N", help="how many to play (default: 1000)")
        parser.add_argument(
            "--rules",
            type=_rules,
            default="standard",
            help="a preset, changes to one, or both: little, ranks=8, classic,after_miss=asked (default: standard)",
        )
        parser.add_argument("--seed", type=int, default=0, help="the same seed plays the same games (default: 0)")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with asyncio.Runner() as runner:
                self._report(_entrants(options["players"], runner), options["rules"], options["games"], options["seed"])
        except StrategyError as error:
            raise CommandError(str(error)) from None

    def _report(self, entrants: list[Entrant], rules: Rules, games: int, seed: int) -> None:
        shares, lengths, cut_short = [], [], 0
        outcomes = tournament(rules, entrants, games, seed)
        try:
            for outcome in tqdm(outcomes, total=games, unit="game", leave=False, disable=None):
                shares.append(outcome.shares)
                lengths.append(len(outcome.game.moves))
                cut_short += outcome.game.ending == "ask_limit"
        except KeyboardInterrupt:
            raise CommandError(f"interrupted after {len(shares):,} of {games:,} games", returncode=130) from None

        write, width = self.stdout.write, max(8, *(len(entrant.name) for entrant in entrants))
        write(f"Games: {games:,}. Rules: {_describe(rules)}. Seed: {seed}. Par: {1 / len(entrants):.1%}.\n")
        write(f"{'Player':{width}}{'Win share':>10}{f'{CONFIDENCE:.0%} interval':>19}{'CPU an ask':>13}")
        for entrant, own in zip(entrants, zip(*shares, strict=True), strict=True):
            mean, low, high = win_share(own)
            average_ms = 1000 * entrant.seconds / max(1, entrant.decisions)
            interval = f"{low:.1%} to {high:.1%}"
            write(f"{entrant.name:{width}}{mean:10.1%}{interval:>19}{average_ms:10.3f} ms")
        write(f"Asks a game: {fmean(lengths):.0f} on average, {max(lengths)} at most. Hit the limit: {cut_short}.")


def _entrants(typed: list[str], runner: asyncio.Runner) -> list[Entrant]:
    bots = {level: bot_for(level, settings.GOFISH_POLICY.simple_bot) for level in get_args(Level)}
    bots["random"] = at_random
    names = [name if ":" in name else name.lower() for name in " ".join(typed).replace(",", " ").split()]
    for name in names:
        if ":" in name:
            bots[name] = _strategy_bot(name, runner)
        elif name not in bots:
            raise CommandError(f"{name!r} is not a level: choose from {', '.join(bots)}")
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise CommandError(f"name {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(names)}")
    return [Entrant(name, bots[name]) for name in names]


def _strategy_bot(spec: str, runner: asyncio.Runner) -> Bot:
    """An agent's strategy, called and checked as `gofish agent` does it."""
    choose = strategy.load(spec)
    return lambda view, rng: runner.run(strategy.decide(choose, view))


def _count(typed: str) -> int:
    digits = re.sub(r"[\s,_]", "", typed)
    if not digits.isdecimal() or not int(digits):
        raise ArgumentTypeError(f"{typed!r} is not a whole number above 0")
    return int(digits)


def _rules(typed: str) -> Rules:
    base, changes = PRESETS["standard"], {}
    for word in re.sub(r"\s*=\s*", "=", typed).lower().replace("-", "_").replace(",", " ").split():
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


def _describe(rules: Rules) -> str:
    if isinstance(preset := abbreviate(rules), str):
        return preset
    return ",".join(f"{option}={value}".lower() for option, value in msgspec.structs.asdict(rules).items())
