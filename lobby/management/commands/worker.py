"""`gofish worker`."""

import asyncio
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from lobby import checks
from lobby.management.signals import until_signalled
from lobby.realtime.worker.consumer import serve
from lobby.storage.journal.formats import NewerFormat


class Command(BaseCommand):
    help = "Runs a cluster's worker. A second one stands by, and takes over if the first stops."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.GOFISH_CLUSTERED:
            raise CommandError("set redis_url first: without it, the worker runs inside the server")
        checks.log_problems()
        try:
            asyncio.run(until_signalled(serve(settings.GOFISH_POLICY, shared=True)))
        except* NewerFormat as failure:
            raise CommandError(str(failure.exceptions[0])) from None
