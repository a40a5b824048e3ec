"""`gofish agent`."""

import asyncio
import os
import traceback
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.core.management import BaseCommand, CommandError

from game.bots import LEVELS
from lobby.agent import AgentError, play
from lobby.management.signals import until_signalled
from lobby.protocol.text import clean

KEY_VARIABLE = "AGENT_KEY"


class Command(BaseCommand):
    help = "Plays on a server with your strategy, or one of ours. With no room to join, it plays the computer."
    requires_system_checks = ()
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color")
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("url", metavar="URL", help="the server's address, or an invite link")
        add("--strategy", default="hard", help=f"file.py, module:function, {', '.join(LEVELS)} (default: hard)")
        add("--join", metavar="CODE", help="the room to sit down in, or the tournament to enter")
        add("--host", action="store_true", help="open a room, print its code, and play whoever joins")
        add("--players", type=int, metavar="N", help="with --host, wait for N players, itself included, before dealing")
        add("--against", type=str.lower, choices=LEVELS, default="medium", help="the computer's level")
        add("--games", type=int, metavar="N", help="stop after N (default: 1 against the computer, else no limit)")
        add("--name", help="the name at the table (default: the strategy's)")
        add("--key", help=f"an API key; safer in the environment, as {KEY_VARIABLE}")
        add("--classic", action="store_true", help="speak the classic dialect, as the Rust server does")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["classic"] and options["key"]:
            raise CommandError("the classic dialect has no keys")
        # An empty --key is sent, and refused: it is a script's unset variable, not a wish to play as a guest.
        key = (os.environ.get(KEY_VARIABLE, "").strip() or None) if options["key"] is None else options["key"].strip()
        chosen = {name: options[name] for name in ("join", "host", "players", "against", "games", "name", "classic")}
        playing = play(options["url"], options["strategy"], key=key, tell=self._tell, **chosen)
        try:
            with suppress(KeyboardInterrupt):
                asyncio.run(until_signalled(playing))  # Once cancelled it gives up its seat, so the table needn't wait.
        except AgentError as error:
            if error.__cause__:
                self.stderr.write("".join(traceback.format_exception(error.__cause__)))
            raise CommandError(clean(str(error))) from None

    def _tell(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
