"""`gofish league`."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from tqdm import tqdm

from game.rules import MAX_PLAYERS, MIN_PLAYERS
from lobby.clients.league import report, schedule
from lobby.clients.league.competitors import with_short_names
from lobby.clients.league.losses import Losses
from lobby.management.bot_games import BotGamesCommand, count, describe, play_with_progress


class Command(BotGamesCommand):
    help = "Ranks any number of bots, each in a process of its own. It is no sandbox: run only code that you trust."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        kinds = "a file with a choose function, a folder of them, module:function, easy, medium, hard or random"
        sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        add("entries", nargs="+", metavar="ENTRY", help=kinds)
        add("--games", type=count, default=1000, metavar="N", help="games for each entry (default: 1000)")
        add("--table-size", type=int, choices=sizes, default=MIN_PLAYERS, help="players in a game (default: 2)")
        add("--csv", type=_path, metavar="FILE", help="also write the ranking to this file")
        add("--losses", type=_path, metavar="FOLDER", help="save each entry's lost games there, for gofish replay")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        competitors = with_short_names(self.read_competitors(options["entries"]))
        size, seed, csv = options["table_size"], options["seed"], options["csv"]
        names = [competitor.name for competitor in competitors]
        if len(competitors) < size:
            raise CommandError(f"tables of {size} need at least {size} entries, not {len(competitors)}")
        if csv and csv.suffix.lower() == ".py":  # As in `--csv class/*.py`, with the file's name forgotten.
            raise CommandError(f"--csv would overwrite {csv}: name a .csv file")
        with _writing():
            if csv:
                csv.open("ab").close()  # A bad path is better found now than after the games.
            losses = Losses(options["losses"], names) if options["losses"] else None

        with self.running(competitors, options, self._tell) as runner:
            loaded = runner.load()
            if not loaded:
                raise CommandError("no entry could be loaded")
            # Those that didn't load would only hand out free wins, so they sit in only if a table needs them.
            playing = loaded if len(loaded) >= size else range(len(competitors))
            matches = schedule.round_robin(playing, size, options["games"], seed)
            for played in play_with_progress(runner, matches):
                if losses:
                    with _writing():
                        losses.add(played)

        standings, each = runner.standings, schedule.games_each(len(playing), size, options["games"])
        rules = describe(options["rules"])
        title = f"Games: {each:,} each, at tables of {size}. Rules: {rules}. Seed: {seed}. Par: {1 / size:.1%}."
        lines = [title, "", *report.ranking(names, standings), "", *report.head_to_head(names, standings)]
        try:
            self.stdout.write("\n".join(lines))
        finally:  # A closed pipe mustn't cost the file, nor a full disk the tables.
            if csv:
                with _writing():
                    csv.write_bytes(report.as_csv(names, standings))

    def _tell(self, line: str) -> None:
        with tqdm.external_write_mode(sys.stderr):
            self.stderr.write(line)


def _path(typed: str) -> Path:
    return Path(typed).expanduser()


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"can't write {error.filename or 'the results'}: {error.strerror}") from None
