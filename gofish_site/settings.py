"""Django's settings, all worked out from `gofish_site.config`."""

import hmac
import logging
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from django.http.request import split_domain_port
from django.utils.functional import lazy
from redis.asyncio.connection import parse_url

from game.bots.simple import SimpleBot
from gofish_site import config, logs
from gofish_site.server import data_folder, local_addresses
from lobby.core.limits import Policy
from lobby.web import assets

django_stubs_ext.monkeypatch()  # Lets the admin classes take type arguments.

CONFIG = config.load()
_HERE = Path(__file__).parent
_PUBLIC = urlsplit(CONFIG.public_url or "")
_PUBLIC_ORIGINS = [f"{_PUBLIC.scheme}://{_PUBLIC.netloc}"] if CONFIG.public_url else []

GOFISH_POLICY = Policy(
    lobby_max_players=CONFIG.lobby_max_players,
    thinking_min_ms=CONFIG.bots.thinking_time_min_ms,
    thinking_max_ms=CONFIG.bots.thinking_time_max_ms,
    simple_bot=SimpleBot(CONFIG.bots.simple_bot.memory_limit, CONFIG.bots.simple_bot.error_margin),
    grace_ms=round(CONFIG.grace_seconds * 1000),
    idle_ms=round(CONFIG.room_idle_seconds * 1000),
    max_rooms=CONFIG.max_rooms,
    max_sleeping_rooms=CONFIG.max_sleeping_rooms,
    max_rooms_per_address=CONFIG.max_rooms_per_address,
    address_limits=CONFIG.address_limits,
    listed_rooms=CONFIG.listed_rooms,
    chat=CONFIG.chat,
    guests_can_create=CONFIG.guests_can_create,
)
GOFISH_MAX_SOCKETS = CONFIG.max_client_connections
GOFISH_CLUSTERED = CONFIG.redis_url is not None
GOFISH_ORIGINS = [*_PUBLIC_ORIGINS, *CONFIG.allowed_origins]
GOFISH_PUBLIC_URL = CONFIG.public_url
GOFISH_PATH_PREFIX = _PUBLIC.path  # Such as "/fish", and empty for a server at the root.
# Lazy, so that it is worked out at each use: a laptop's address changes with its network.
GOFISH_LAN_URL = (
    lazy(local_addresses.reachable_url, str)(CONFIG.address)
    if CONFIG.address.host in local_addresses.EVERYWHERE
    else None
)

DEBUG = False
SECRET_KEY = CONFIG.secret_key or data_folder.secret_key(CONFIG.data_dir)
_PUBLIC_HOSTS = [split_domain_port(_PUBLIC.netloc)[0]] if CONFIG.public_url else []
ALLOWED_HOSTS = local_addresses.AllowedHosts([*_PUBLIC_HOSTS, ".localhost", "127.0.0.1", "[::1]", CONFIG.address.host])
CSRF_TRUSTED_ORIGINS = _PUBLIC_ORIGINS
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _PUBLIC.scheme == "https"
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = f"{GOFISH_PATH_PREFIX}/"
# The path is in the names too. A browser also sends the cookies of a site at the host's root, and those would win.
GOFISH_COOKIE_SUFFIX = GOFISH_PATH_PREFIX.replace("/", ".")
SESSION_COOKIE_NAME = f"sessionid{GOFISH_COOKIE_SUFFIX}"
CSRF_COOKIE_NAME = f"csrftoken{GOFISH_COOKIE_SUFFIX}"
LANGUAGE_COOKIE_NAME = f"django_language{GOFISH_COOKIE_SUFFIX}"
MESSAGE_STORAGE = "gofish_site.message_storage.MessageStorage"
SECURE_HSTS_SECONDS = 365 * 86_400 if SESSION_COOKIE_SECURE and not GOFISH_PATH_PREFIX else 0
SILENCED_SYSTEM_CHECKS = [
    *(["security.W004"] if GOFISH_PATH_PREFIX else []),  # HSTS for a host that we share,
    "security.W005",  # HSTS for subdomains, and
    "security.W021",  # preloading, would bind sites that aren't ours.
    "security.W008",  # `redirect_to_https` does it, in place of SECURE_SSL_REDIRECT.
]

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "lobby.people.passwords.PasswordRules"},
]
AXES_HANDLER = "lobby.people.login_throttle.LoginThrottle"
AXES_CLIENT_IP_CALLABLE = "lobby.people.login_throttle.address"
AXES_USERNAME_CALLABLE = "lobby.people.login_throttle.username"
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
# A failed attempt is stored with every other field of its form.
AXES_SENSITIVE_PARAMETERS = ["username", "new_password", "new_password_again"]
AXES_DISABLE_ACCESS_LOG = True  # It would keep every player's address for ever.

INSTALLED_APPS = [
    "lobby",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "gofish_site.middleware.redirect_to_https",
    "servestatic.middleware.ServeStaticMiddleware",
    "gofish_site.middleware.CompressText",  # For pages: static files are compressed once, in `static_cache`.
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "gofish_site.middleware.content_security_policy",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "gofish_site.middleware.attach_visitor",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "gofish_site.middleware.DatabaseFailures",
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
            ],
            "libraries": {"pages": "lobby.web.template_tags"},
        },
    }
]
STATIC_URL = f"{GOFISH_PATH_PREFIX}/static/"
STATICFILES_DIRS = [(assets.version(), assets.FOLDER)]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 0  # Browsers revalidate, so an upgrade never mixes old modules with new.
TIME_ZONE = "UTC"
FORMAT_MODULE_PATH = "gofish_site.formats"
LANGUAGE_CODE = "en"
LANGUAGES = [
    ("de", "Deutsch"),
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pt-br", "Português"),
    ("ar", "العربية"),
    ("zh-hans", "简体中文"),
    ("ja", "日本語"),
]

_database: dict[str, Any] = (
    dict(dj_database_url.parse(CONFIG.database_url))
    if CONFIG.database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": CONFIG.data_dir / data_folder.DATABASE}
)
if _database["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, a second writer fails at once instead of waiting. Without FULL, a power cut can undo a commit.
    # On macOS it still can without fullfsync, because a plain fsync there leaves the data in the drive's cache.
    _pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON"
    _pragmas += "; PRAGMA secure_delete=ON"  # Or an erased name would stay in the file's free pages.
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 5, "init_command": _pragmas}
    # Each cached statement holds memory, and the default would keep 128.
    _database["OPTIONS"]["cached_statements"] = 16
    data_folder.private_file(Path(_database["NAME"]))
else:
    # By default libpq waits minutes for a machine that has vanished.
    _timeouts = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}
    _database["OPTIONS"] = _timeouts | _database.get("OPTIONS", {})
DATABASES = {"default": _database}

_local_layer = {"BACKEND": "lobby.realtime.bus.local_layer.LocalLayer"}
# The pub/sub layer, because the core one loses other clients' messages when one disconnects.
_redis_layer = {
    "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
    # With a socket_timeout redis-py calls `wait_for`, which in Python 3.11 can swallow a task's cancellation.
    "CONFIG": {"hosts": [{"address": CONFIG.redis_url, "socket_connect_timeout": 2, "socket_timeout": None}]},
}
CHANNEL_LAYERS = {"default": _local_layer, "broker": _redis_layer if GOFISH_CLUSTERED else _local_layer}
GOFISH_WORKER_CHANNEL = "lobby"
if CONFIG.redis_url:
    # Pub/sub ignores Redis's database numbers, so clusters that share a Redis are told apart by the channel's name.
    _cluster = f"cluster {parse_url(CONFIG.redis_url).get('db', 0)} {_database['NAME']}"
    GOFISH_WORKER_CHANNEL += "." + hmac.digest(SECRET_KEY.encode(), _cluster.encode(), "sha256").hex()[:16]

logging.captureWarnings(True)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"key_value": {"()": "gofish_site.logs.KeyValueFormatter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "key_value", "filters": [logs.reduce_noise]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "lobby": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        "daphne.server": {"level": "INFO"},
    },
}
