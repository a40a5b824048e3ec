"""What `gofish league` and `gofish arena` share: their options, the progress bar, and stopping cleanly."""

import math
import os
import re
import secrets
import signal
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import msgspec
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from game.rules import PRESETS, Rules, abbreviate
from lobby.clients.errors import StrategyError
from lobby.clients.league.competitors import Competitor, read_competitors
from lobby.clients.league.referee import Played
from lobby.clients.league.runner import Runner
from lobby.clients.league.schedule import Match


class BotGamesCommand(BaseCommand):
    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add(
            "--rules",
            type=_rules,
            default="standard",
            help="a preset, changes to one, or both: little, ranks=8, classic,after_miss=asked (default: standard)",
        )
        add(
            "--seed",
            type=int,
            default=secrets.randbits(128),  # A competitor that could search for it would know every deal.
            help="the same seed plays the same games (default: a new one, printed at the end)",
        )
        add("--timeout", type=_seconds, default=1, metavar="SECONDS", help="CPU time for one ask (default: 1)")
        add("--jobs", type=count, default=os.cpu_count() or 1, metavar="N", help="games at once (default: one a core)")

    def read_competitors(self, typed: Sequence[str]) -> list[Competitor]:
        try:
            return read_competitors(typed, settings.GOFISH_POLICY.simple_bot)
        except StrategyError as error:
            raise CommandError(str(error)) from None

    @contextmanager
    def running(
        self, competitors: list[Competitor], options: dict[str, Any], tell: Callable[[str], None]
    ) -> Iterator[Runner]:
        chosen = {name: options[name] for name in ("rules", "seed", "timeout", "jobs")}
        runner = Runner(competitors, tell=tell, **chosen)
        previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with closing(runner):
                yield runner
        except KeyboardInterrupt:
            raise CommandError(f"interrupted after {len(runner.standings.lengths):,} games", returncode=130) from None
        except OSError as error:
            raise CommandError(f"can't run the entries: {error}") from None
        finally:
            signal.signal(signal.SIGTERM, previous)


def play_with_progress(runner: Runner, matches: Sequence[Match]) -> Iterator[Played]:
    total = sum(len(match.deals) for match in matches)
    yield from tqdm(runner.play(matches), total=total, unit="game", leave=False, disable=None, smoothing=0)


def _seconds(typed: str) -> float:
    try:
        seconds = float(typed.strip().lower().removesuffix("s").replace(",", "."))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise ArgumentTypeError(f"{typed!r} is not a number of seconds above 0")
    return seconds


def count(typed: str) -> int:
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


def describe(rules: Rules) -> str:
    if isinstance(preset := abbreviate(rules), str):
        return preset
    return ",".join(f"{option}={value}".lower() for option, value in msgspec.structs.asdict(rules).items())
