"""The whole server: `daphne gofish_site.asgi:application`. Importing this makes the data folder ready."""

import os
import sys

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gofish_site.settings")
_pages = get_asgi_application()

# These import models, which must wait for the line above.
from gofish_site.server import asgi_middleware, data_folder, lifecycle, page_limits, preload, prepare_database
from gofish_site.server.static_cache import StaticCache
from lobby import checks
from lobby.consumers.player import PlayerConsumer

_claim = None if settings.GOFISH_CLUSTERED else data_folder.claim(settings.CONFIG.data_dir)
prepare_database.prepare()
checks.log_problems()
preload.templates_and_urls()
page_limits.shorten_the_switch_interval()
if "daphne.server" in sys.modules:
    lifecycle.hook_into_daphne()

_proxies = settings.CONFIG.trusted_proxies
_limited_pages = page_limits.RateLimit(asgi_middleware.BoundedBodies(page_limits.ConcurrencyLimit(StaticCache(_pages))))
application = ProtocolTypeRouter(
    {
        "http": asgi_middleware.TrustedProxies(_limited_pages, _proxies),
        "websocket": asgi_middleware.TrustedProxies(PlayerConsumer.as_asgi(), _proxies),
        "lifespan": lifecycle.lifespan,
    }
)
