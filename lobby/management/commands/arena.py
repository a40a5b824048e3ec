"""`gofish arena`."""

from argparse import ArgumentParser
from collections import deque
from typing import Any

from django.core.management import CommandError

from game.rules import MAX_PLAYERS, MIN_PLAYERS
from lobby.clients.league import report, schedule
from lobby.management.bot_games import BotGamesCommand, count, describe, play_with_progress


class Command(BotGamesCommand):
    help = "Plays bots against each other at one table, and reports each one's share of the wins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("players", nargs="+", metavar="BOT", help="easy, medium, hard, random, file.py or module:function")
        add("--games", type=count, default=1000, metavar="N", help="how many to play (default: 1000)")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        competitors, games = self.read_competitors(options["players"]), options["games"]
        names = [competitor.name for competitor in competitors]
        if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
            raise CommandError(f"name {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(names)}, or use gofish league")
        failures: list[str] = []
        with self.running(competitors, options, failures.append) as runner:
            if len(runner.load()) < len(competitors):
                raise CommandError("\n".join(failures))
            deque(play_with_progress(runner, schedule.one_table(len(competitors), games)), maxlen=0)
        rules, par = describe(options["rules"]), 1 / len(competitors)
        self.stdout.write(f"Games: {games:,}. Rules: {rules}. Seed: {options['seed']}. Par: {par:.1%}.")
        self.stdout.write("\n".join(report.arena_table(names, runner.standings)))
        if failures:  # The shares then measure a bug, not a strategy.
            raise CommandError("\n".join(failures))
