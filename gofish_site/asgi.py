"""The whole server: `daphne gofish_site.asgi:application`. Importing this makes the data folder ready."""

import os
import sys

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gofish_site.settings")
_pages = get_asgi_application()

# These import models, which must wait for the line above.
from gofish_site import data_folder, database, edge, lifecycle, page_limits, preload  # noqa: E402
from gofish_site.static_cache import StaticCache  # noqa: E402
from lobby import checks  # noqa: E402
from lobby.consumers.socket import PlayerConsumer  # noqa: E402

_claim = None if settings.GOFISH_CLUSTERED else data_folder.claim(settings.CONFIG.data_dir)
database.prepare()
checks.log_problems()
preload.templates_and_urls()
page_limits.shorten_the_switch_interval()
if "daphne.server" in sys.modules:
    lifecycle.hook_into_daphne()

_proxies = settings.CONFIG.trusted_proxies
_limited_pages = page_limits.RateLimit(edge.BoundedBodies(page_limits.ConcurrencyLimit(StaticCache(_pages))))
application = ProtocolTypeRouter(
    {
        "http": edge.TrustedProxies(_limited_pages, _proxies),
        "websocket": edge.TrustedProxies(PlayerConsumer.as_asgi(), _proxies),
        "lifespan": lifecycle.lifespan,
    }
)
