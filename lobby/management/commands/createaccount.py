"""`gofish createaccount`."""

import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from lobby.core.room.names import CODE_LETTERS
from lobby.people import registration
from lobby.web.accounts.forms import NameField


class Command(BaseCommand):
    help = "Makes an account, such as a teacher's, even if sign-up is closed. Prints its first password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", help="what they log in with, and what other players see")

    def handle(self, *args: Any, name: list[str], **options: Any) -> None:
        password = "-".join("".join(secrets.choice(CODE_LETTERS) for _ in range(4)) for _ in range(4))
        try:
            registration.create(NameField().clean(" ".join(name)), password)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        self.stdout.write(password)
