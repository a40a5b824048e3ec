"""Django's settings, all worked out from `gofish_site.config`."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from django.http.request import split_domain_port

from game.bots.simple import SimpleBot
from gofish_site import config, data_folder, network
from lobby.consumers.limits import SocketLimits
from lobby.core.policy import Policy

django_stubs_ext.monkeypatch()  # Lets the admin classes take type arguments.

CONFIG = config.load()
_HERE = Path(__file__).parent
_PUBLIC = [CONFIG.public_url] if CONFIG.public_url else []

GOFISH_POLICY = Policy(
    classic_max_players=CONFIG.lobby_max_players,
    thinking_min_ms=CONFIG.bots.thinking_time_min_ms,
    thinking_max_ms=CONFIG.bots.thinking_time_max_ms,
    simple_bot=SimpleBot(CONFIG.bots.simple_bot.memory_limit, CONFIG.bots.simple_bot.error_margin),
    grace_ms=round(CONFIG.grace_seconds * 1000),
    idle_ms=round(CONFIG.room_idle_seconds * 1000),
    max_rooms=CONFIG.max_rooms,
    max_rooms_per_address=CONFIG.max_rooms_per_address,
    address_limits=CONFIG.address_limits,
)
GOFISH_SOCKETS = SocketLimits(
    in_all=CONFIG.max_client_connections,
    per_address=CONFIG.max_connections_per_address if CONFIG.address_limits else None,
)
GOFISH_CLUSTERED = CONFIG.redis_url is not None
GOFISH_ORIGINS = [*_PUBLIC, *CONFIG.allowed_origins]
GOFISH_TELNET = CONFIG.telnet_address
GOFISH_PUBLIC_URL = CONFIG.public_url
GOFISH_LAN_URL = network.reachable_url(CONFIG.address) if CONFIG.address.host in network.EVERYWHERE else None

DEBUG = False
SECRET_KEY = CONFIG.secret_key or data_folder.secret_key(CONFIG.data_dir)
ALLOWED_HOSTS = [*network.own_hosts(), *(split_domain_port(urlsplit(url).netloc)[0] for url in _PUBLIC)]
CSRF_TRUSTED_ORIGINS = _PUBLIC
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = any(url.startswith("https:") for url in _PUBLIC)

INSTALLED_APPS = [
    "lobby",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "lobby.views.headers.security_headers",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "gofish_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_HERE / "templates", _HERE.parent / "templates"],  # Installed, and in a checkout.
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]

_database: dict[str, Any] = (
    dict(dj_database_url.parse(CONFIG.database_url))
    if CONFIG.database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": CONFIG.data_dir / data_folder.DATABASE}
)
if _database["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, a second writer fails at once instead of waiting. Without FULL, a power cut can undo a commit.
    _pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 5, "init_command": _pragmas}
DATABASES = {"default": _database}

_local_layer = {"BACKEND": "lobby.layers.LocalLayer"}
# The pub/sub layer, because the core one loses other clients' messages when one disconnects.
_redis_layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [CONFIG.redis_url]}}
CHANNEL_LAYERS = {"default": _local_layer, "backbone": _redis_layer if GOFISH_CLUSTERED else _local_layer}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"key_value": {"()": "gofish_site.logs.KeyValueFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "key_value"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "lobby": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        "daphne.server": {"level": "INFO"},
    },
}
