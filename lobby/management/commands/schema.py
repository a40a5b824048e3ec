"""`gofish schema`."""

from typing import Any

from django.core.management import BaseCommand

from lobby.protocol.schema import schema_text


class Command(BaseCommand):
    help = "Prints the JSON Schema of the WebSocket protocol."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(schema_text())
