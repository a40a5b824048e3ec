"""The whole server: `daphne gofish_site.asgi:application`. Importing this locks and migrates the database."""

import os
import sys

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gofish_site.settings")
_django = get_asgi_application()

# These import models, which must wait for the line above.
from gofish_site.server import data_folder, prepare_database, request_limits
from gofish_site.server.connection import transport_of
from gofish_site.server.lifecycle import Lifecycle, preload
from gofish_site.server.media_shortcut import MediaShortcut
from gofish_site.server.request_limits import BodyLimit, ConcurrencyLimit, RateLimit
from gofish_site.server.static_cache import StaticCache
from gofish_site.server.trusted_proxies import TrustedProxies
from gofish_site.server.uploads import ReceiveUploads
from lobby import checks
from lobby.realtime.consumers.player import PlayerConsumer

_folder_lock = None if settings.GOFISH_CLUSTERED else data_folder.claim(settings.CONFIG.data_dir)
prepare_database.prepare(serving=True)
checks.log_problems()
preload()
sys.setswitchinterval(request_limits.SWITCH_SECONDS)
lifecycle = Lifecycle()
if "daphne.server" in sys.modules:
    from gofish_site.server.daphne_internals import patch_daphne

    patch_daphne(lifecycle.start_or_exit, lifecycle.stop)

_site = MediaShortcut(StaticCache(_django))
application = ProtocolTypeRouter(
    {
        "http": TrustedProxies(ReceiveUploads(RateLimit(BodyLimit(ConcurrencyLimit(_site))))),
        "websocket": TrustedProxies(PlayerConsumer.as_asgi(transport_of=transport_of)),
        "lifespan": lifecycle.lifespan,
    }
)
