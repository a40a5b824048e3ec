"""The whole server: `daphne gofish_site.asgi:application`. Importing this makes the data folder ready."""

import os
import sys

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gofish_site.settings")
_pages = get_asgi_application()

# These import models, which must wait for the line above.
from gofish_site import data_folder, database, lifecycle  # noqa: E402
from lobby.consumers.socket import PlayerConsumer  # noqa: E402

_claim = None if settings.GOFISH_CLUSTERED else data_folder.claim(settings.CONFIG.data_dir)
database.prepare()
if "daphne.server" in sys.modules:
    lifecycle.hook_into_daphne()

application = ProtocolTypeRouter(
    {"http": _pages, "websocket": PlayerConsumer.as_asgi(), "lifespan": lifecycle.lifespan}
)
