"""`gofish arena`."""

from argparse import ArgumentParser
from collections import deque
from typing import Any

from django.core.management import CommandError

from game.rules import MAX_PLAYERS, MIN_PLAYERS
from lobby.league import report, schedule
from lobby.management.bot_games import BotGamesCommand, count, describe, play_with_progress


class Command(BotGamesCommand):
    help = "Plays bots against each other at one table, and reports each one's share of the wins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("players", nargs="+", metavar="BOT", help="easy, medium, hard, random, file.py or module:function")
        add("--games", type=count, default=1000, metavar="N", help="how many to play (default: 1000)")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        entries, games = self.read_entries(options["players"]), options["games"]
        if not MIN_PLAYERS <= len(entries) <= MAX_PLAYERS:
            raise CommandError(f"name {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(entries)}, or use gofish league")
        failures: list[str] = []
        with self.running(entries, options, failures.append) as runner:
            if len(runner.load()) < len(entries):
                raise CommandError("\n".join(failures))
            deque(play_with_progress(runner, schedule.one_table(len(entries), games)), maxlen=0)
        rules, par = describe(options["rules"]), 1 / len(entries)
        self.stdout.write(f"Games: {games:,}. Rules: {rules}. Seed: {options['seed']}. Par: {par:.1%}.")
        self.stdout.write("\n".join(report.arena_table([entry.name for entry in entries], runner.standings)))
        if failures:  # The shares then measure a bug, not a strategy.
            raise CommandError("\n".join(failures))
