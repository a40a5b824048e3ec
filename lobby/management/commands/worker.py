"""`gofish worker`."""

import asyncio
import signal
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from lobby import checks
from lobby.journal.formats import NewerFormat
from lobby.service import calm_the_collector
from lobby.worker.consumer import serve


class Command(BaseCommand):
    help = "Runs a cluster's worker. A second one stands by, and takes over if the first stops."
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.GOFISH_CLUSTERED:
            raise CommandError("set redis_url first: without it, the worker runs inside the server")
        checks.log_problems()
        calm_the_collector()
        try:
            asyncio.run(_serve_until_signalled())
        except* NewerFormat as failure:
            raise CommandError(str(failure.exceptions[0])) from None


async def _serve_until_signalled() -> None:
    worker = asyncio.create_task(serve(settings.GOFISH_POLICY, shared=True))
    for stop in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(stop, worker.cancel)
    with suppress(asyncio.CancelledError):
        await worker
