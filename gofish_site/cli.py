"""`gofish`, and `manage.py` in a checkout."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import execute_from_command_line

from gofish_site import config
from gofish_site.version import running_version

COMMANDS = """commands:
  createsuperuser  make a login for /admin/
  createaccount    make an account, such as a teacher's
  agent URL        play as a program
  arena BOT ...    play bots against each other at one table
  league BOT ...   rank any number of bots
  replay FILE      check game records, or open one in a browser
  deck FILE        save a word list or a deck file as a deck
  backup, restore  save the database, and bring it back
  worker           run a cluster's worker
  check            look for unsafe settings
  example FILE     print settings, a systemd unit, a nightly backup or a proxy's configuration
  schema           print the protocol's JSON Schema

`gofish help COMMAND` explains one, and `gofish help --commands` lists Django's too."""
NEED_THE_DATABASE = (
    "axes_reset",
    "changepassword",
    "clearsessions",
    "createaccount",
    "createsuperuser",
    "dumpdata",
    "loaddata",
    "migrate",
    "worker",
)
KEEP_NOTHING = ("arena", "league", "replay")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe or a file on Windows would get a legacy code page, which lacks the QR code and many players' names.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="gofish",
        description="Serves Go Fish, or runs a command.",
        epilog=COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        usage="gofish [--config FILE] [--lan | --version | COMMAND ...]",
        add_help=False,
        allow_abbrev=False,
    )
    parser.add_argument("--config", metavar="FILE", help="a TOML file of settings")
    parser.add_argument("--lan", action="store_true", help="listen on the network, and print a QR code")
    parser.add_argument("--version", action="store_true", help="print the version")
    options, command = parser.parse_known_args()
    if options.version or command == ["version"]:  # Django would answer with its own.
        print(f"gofish {running_version()}")
        return
    if command in (["-h"], ["--help"], ["help"]):
        parser.print_help()
        return
    if command and command[0].startswith("-"):
        parser.error(f"unknown option {command[0]}")
    if command == ["help", "example"]:
        command = ["example", "--help"]
    if command[:1] == ["example"]:  # Not a Django command, since loading the settings would make a data folder.
        _print_example(command[1:])
        return

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gofish_site.settings")
    if options.config:
        os.environ[config.FILE_VARIABLE] = options.config
    if command[:1] == ["runserver"]:  # Django's own would serve the pages but no sockets.
        if address := _runserver_address(command[1:]):
            os.environ["GOFISH_ADDRESS"] = address
        command = []
    if options.lan:
        os.environ["GOFISH_ADDRESS"] = f"0.0.0.0:{config.load().address.port}"

    if not command:
        from gofish_site.server.serve import serve

        serve()
        return
    saves_a_deck = command[0] == "deck" and not {"--check", "--help", "-h"} & set(command)
    if command[0] in NEED_THE_DATABASE or saves_a_deck:
        django.setup()
        from gofish_site.server import prepare_database

        prepare_database.prepare()
    with ExitStack() as stack:
        if command[0] in KEEP_NOTHING:  # Loading the settings makes a data folder, and the real one isn't needed.
            os.environ["GOFISH_DATA_DIR"] = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            stack.enter_context(_quiet_if_output_is_closed())
        execute_from_command_line([sys.argv[0], *command])


@contextmanager
def _quiet_if_output_is_closed() -> Iterator[None]:
    """As by `head`. Python flushes the output again as it exits, so what is left goes to the null device."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _runserver_address(arguments: list[str]) -> str | None:
    """As Django reads it: a port alone is on loopback, and the host `0` is short for 0.0.0.0."""
    parser = argparse.ArgumentParser(prog="gofish runserver", description="The same as plain `gofish`.")
    parser.add_argument("address", nargs="?", metavar="[HOST:]PORT")
    parser.add_argument("--noreload", action="store_true", help="accepted, since the server never reloads")
    if (address := parser.parse_args(arguments).address) is None:
        return None
    host, _, port = address.rpartition(":")
    host = {"": "127.0.0.1", "0": "0.0.0.0"}.get(host, host)
    return f"{host}:{port}"


def _print_example(arguments: list[str]) -> None:
    """`gofish example FILE`: the files in deploy/, for a machine that has no checkout."""
    folders = (parent / "deploy" for parent in Path(__file__).parents[:2])  # Installed, and in a checkout.
    files = {path.name.lower(): path for folder in folders for path in sorted(folder.glob("*"))}
    parser = argparse.ArgumentParser(prog="gofish example", description="Prints a file for hosting the server.")
    parser.add_argument("file", type=lambda typed: Path(typed).name.lower(), choices=files)
    print(files[parser.parse_args(arguments).file].read_text("utf-8"), end="")
