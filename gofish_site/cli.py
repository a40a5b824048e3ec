"""`gofish`, and `manage.py` in a checkout."""

import argparse
import os
import sys

import django
from django.core.management import execute_from_command_line

from gofish_site import config

COMMANDS = """commands:
  createsuperuser  make a login for /admin/
  agent URL        play as a program
  arena BOT ...    play bots against each other
  replay FILE      check game records
  backup, restore  save the database, and bring it back
  worker           run a cluster's worker
  check            look for unwise settings
  schema           print the protocol's JSON Schema

`gofish help COMMAND` explains one, and `gofish help --commands` lists Django's too."""
NEED_THE_DATABASE = (
    "axes_reset",
    "changepassword",
    "clearsessions",
    "createsuperuser",
    "dumpdata",
    "loaddata",
    "migrate",
    "worker",
)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="gofish",
        description="Serves Go Fish, or runs a command.",
        epilog=COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        usage="gofish [--config FILE] [--lan | COMMAND ...]",
        add_help=False,
        allow_abbrev=False,
    )
    parser.add_argument("--config", metavar="FILE", help="a TOML file of settings")
    parser.add_argument("--lan", action="store_true", help="listen on the network, and print a QR code")
    options, command = parser.parse_known_args()
    if command in (["-h"], ["--help"], ["help"]):
        parser.print_help()
        return
    if command and command[0].startswith("-"):
        parser.error(f"unknown option {command[0]}")

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gofish_site.settings")
    if options.config:
        os.environ[config.FILE_VARIABLE] = options.config
    if options.lan:
        os.environ["GOFISH_ADDRESS"] = f"0.0.0.0:{config.load().address.port}"

    if not command or command == ["runserver"]:  # Django's own would serve the pages but no sockets.
        from gofish_site.serve import serve

        serve()
        return
    if command[0] in NEED_THE_DATABASE:
        django.setup()
        from gofish_site import database

        database.prepare()
    execute_from_command_line([sys.argv[0], *command])
