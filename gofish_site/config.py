"""The operator's settings: `GOFISH_<NAME>` in the environment, over an optional TOML file."""

import os
import re
import tomllib
from collections.abc import Iterator
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict, SettingsError
from redis.asyncio.connection import parse_url

from game.rules import MAX_PLAYERS, MIN_PLAYERS
from lobby.protocol.settings import ChatMode

PREFIX = "GOFISH_"
FILE_VARIABLE = "GOFISH_CONFIG"
LONGEST_SECONDS = 10 * 365 * 86_400
CLUSTER_ROOMS = 30_000
"""The default of both limits on rooms in a cluster: an outage of the network can put every awake room to sleep."""

_OFF = ("", "off", "none", "no", "false")
_NO_LIMIT = ("", "off", "none", "for ever", "forever")
# Kubernetes sets these in every pod, for each Service whose name begins with "gofish". The pattern is matched against
# NAME=value, so that someone who writes GOFISH_PORT=9002 is still told that it does nothing.
_KUBERNETES = re.compile(rf"{PREFIX}(\w+_)?(SERVICE_(HOST=|PORT[=_])|PORT_\d+_(TCP|UDP|SCTP)|PORT=(tcp|udp|sctp)://)")


class StartupError(SystemExit):
    """Something that the operator must put right. Python prints the one line and exits with status 1."""

    def __init__(self, problem: str) -> None:
        super().__init__(f"gofish: {' '.join(problem.split())}")


class Endpoint(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def _endpoint(value: object) -> Endpoint:
    if isinstance(value, Endpoint):
        return value
    parts = urlsplit(f"//{str(value).strip()}")
    if not parts.hostname or parts.port is None or parts.path:
        raise ValueError("write it as HOST:PORT, such as 127.0.0.1:9001")
    return Endpoint(parts.hostname, parts.port)


def _origin(value: str) -> str:
    """As a browser writes it: lower case, ASCII, no default port and no slash."""
    parts = urlsplit(value.strip().lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
        raise ValueError("write it as https://HOST or https://HOST:PORT, with no path")
    default_port = 443 if parts.scheme == "https" else 80
    endpoint = Endpoint(parts.hostname.encode("idna").decode(), parts.port or default_port)
    return f"{parts.scheme}://{str(endpoint).removesuffix(f':{default_port}')}"


def _public_url(value: str) -> str:
    """An origin and perhaps a path, which keeps its case and loses its last slash."""
    parts = urlsplit(value)
    segments = [segment for segment in parts.path.split("/") if segment]
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query:
        raise ValueError("write it as https://HOST, https://HOST:PORT or https://HOST/PATH/")
    if not all(re.fullmatch(r"[\w.~-]+", segment, re.ASCII) and segment.strip(".") for segment in segments):
        raise ValueError("its path must be names made of a-z, A-Z, 0-9 and - _ . ~")
    if "r" in map(str.lower, segments):
        raise ValueError("its path can't hold /r/, which marks an invite link")
    return "/".join([_origin(f"{parts.scheme}://{parts.netloc}"), *segments])


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):  # pydantic would read true as 1.
        raise ValueError("write a number, not true or false")
    return value


def _unless_off(value: object) -> object:
    return None if str(value).strip().lower() in _OFF else value


def _unless_unlimited(value: object) -> object:
    """Doesn't accept "no" or "false", which could mean either to keep everything or to keep nothing."""
    return None if str(value).strip().lower() in _NO_LIMIT else value


def _chat_mode(value: object) -> object:
    return str(_unless_off(value) or "off").strip().lower()


def _items(value: object) -> object:
    """A list in the environment may be JSON, or just its items with commas or spaces between."""
    if _unless_off(value) is None:
        return []
    if not isinstance(value, str):
        return value
    inside = value.strip().removeprefix("[").removesuffix("]")
    return [item.strip("\"'") for item in inside.replace(",", " ").split()]


def _network(value: object) -> IPv4Network | IPv6Network:
    try:
        return ip_network(str(value).strip(), strict=False)
    except ValueError:
        raise ValueError("list addresses or ranges, such as 127.0.0.1 or 10.0.0.0/8") from None


def _database_url(value: str) -> str:
    if urlsplit(value).scheme not in ("sqlite", "postgres", "postgresql"):
        raise ValueError("it must begin postgres:// or sqlite://")
    try:
        name = dj_database_url.parse(value)["NAME"]
    except ValueError:
        raise ValueError("it isn't a URL: write special characters in a password as %XX") from None
    if name == ":memory:":
        raise ValueError("name a file, such as sqlite:////var/lib/gofish/gofish.sqlite3")
    return value


def _redis_url(value: str) -> str:
    if urlsplit(value).scheme not in ("redis", "rediss", "unix"):
        raise ValueError("it must begin redis://, rediss:// or unix://")
    try:
        parse_url(value)
    except ValueError:  # Its own message can quote part of a password.
        raise ValueError("it isn't a URL: write special characters in a password as %XX") from None
    return value


Integer = Annotated[int, BeforeValidator(_not_boolean)]
Number = Annotated[float, BeforeValidator(_not_boolean)]
CanBeOff = BeforeValidator(_unless_off)
Address = Annotated[Endpoint, NoDecode, BeforeValidator(_endpoint)]
Origin = Annotated[str, AfterValidator(_origin)]
Network = Annotated[IPv4Network | IPv6Network, PlainValidator(_network)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class SimpleBotConfig(Section):
    memory_limit: Integer = Field(default=3, ge=0)
    error_margin: Number = Field(default=0.2, ge=0)


class BotsConfig(Section):
    thinking_time_min_ms: Integer = Field(default=1500, ge=0)
    thinking_time_max_ms: Integer = Field(default=3000, ge=0)
    simple_bot: SimpleBotConfig = SimpleBotConfig()

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.thinking_time_min_ms > self.thinking_time_max_ms:
            raise ValueError("thinking_time_min_ms is more than thinking_time_max_ms")
        return self


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_nested_delimiter="__",
        extra="forbid",
        allow_inf_nan=False,
        str_strip_whitespace=True,
    )

    address: Address = Endpoint("127.0.0.1", 9001)
    lobby_max_players: Integer = Field(default=4, ge=MIN_PLAYERS, le=MAX_PLAYERS)
    max_client_connections: Integer = Field(default=10_000, ge=1)
    bots: BotsConfig = BotsConfig()
    data_dir: Annotated[Path, AfterValidator(Path.expanduser), AfterValidator(Path.absolute)] = Field(
        default_factory=lambda: platformdirs.user_data_path("gofish", appauthor=False)
    )
    secret_key: str | None = None
    public_url: Annotated[Annotated[str, AfterValidator(_public_url)] | None, CanBeOff] = None
    allowed_origins: Annotated[list[Origin], NoDecode, BeforeValidator(_items)] = []
    trusted_proxies: Annotated[list[Network], NoDecode, BeforeValidator(_items)] = []
    database_url: Annotated[str, AfterValidator(_database_url)] | None = None
    redis_url: Annotated[Annotated[str, AfterValidator(_redis_url)] | None, CanBeOff] = None
    grace_seconds: Number = Field(default=60, ge=0, le=LONGEST_SECONDS)
    room_idle_seconds: Number = Field(default=3600, gt=0, le=LONGEST_SECONDS)
    max_rooms: Integer = Field(default=5000, ge=1)
    max_sleeping_rooms: Integer = Field(default=5000, ge=1)
    max_rooms_per_address: Integer = Field(default=150, ge=1)
    max_connections_per_address: Integer = Field(default=600, ge=1)
    max_decks: Integer = Field(default=50_000, ge=0)
    max_decks_per_address: Integer = Field(default=2000, ge=1)
    uploads: bool = True
    max_media_mb: Number = Field(default=2000, ge=0)
    max_media_mb_per_address: Number = Field(default=500, ge=0)
    max_media_mb_per_person: Number = Field(default=100, ge=0)
    address_limits: bool = True
    sign_up: bool = True
    guests_can_create: bool = True
    listed_rooms: bool = True
    chat: Annotated[ChatMode, BeforeValidator(_chat_mode)] = "free"
    contact: Annotated[str | None, CanBeOff] = None
    keep_games_days: Annotated[Annotated[Number, Field(gt=0, le=36_500)] | None, BeforeValidator(_unless_unlimited)] = (
        None
    )
    metrics_token: Annotated[Annotated[str, Field(min_length=16)] | None, CanBeOff] = None
    telnet_address: Annotated[Address | None, NoDecode, CanBeOff] = None

    @model_validator(mode="after")
    def _more_rooms_in_a_cluster(self) -> Self:
        if self.redis_url:
            for name in {"max_rooms", "max_sleeping_rooms"} - self.model_fields_set:
                setattr(self, name, CLUSTER_ROOMS)
        return self

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        """The environment, and then the TOML file, which `load` passes as arguments."""
        # A file of variables with Windows line ends leaves a carriage return on each, the empty ones included.
        source = sources["env_settings"]
        source.env_vars = {name: text for name, value in source.env_vars.items() if (text := (value or "").strip())}
        return source, sources["init_settings"]


def load() -> Config:
    known = {FILE_VARIABLE, *_variables(Config, PREFIX)}
    for name, value in os.environ.items():
        if name.upper().startswith(PREFIX) and name.upper() not in known and not _KUBERNETES.match(f"{name}={value}"):
            raise StartupError(f"{name} is not a setting")
    from_file = _read_file(os.environ.get(FILE_VARIABLE, "").strip())
    if unknown := from_file.keys() - Config.model_fields.keys():  # BaseSettings would take some as its own options.
        raise StartupError(f"{min(unknown)} is not a setting")
    try:
        return Config(**from_file)
    except SettingsError as error:
        raise StartupError(str(error)) from None
    except ValidationError as error:
        # The value isn't repeated, since it may hold a password.
        first = error.errors()[0]
        name = ".".join(part for part in first["loc"] if isinstance(part, str))
        if first["type"] == "extra_forbidden":
            raise StartupError(f"{name} is not a setting") from None
        raise StartupError(f"bad setting {name}: {first['msg'].removeprefix('Value error, ')}") from None


def _variables(model: type[BaseModel], prefix: str) -> Iterator[str]:
    for name, field in model.model_fields.items():
        if isinstance(field.default, Section):
            yield from _variables(type(field.default), f"{prefix}{name.upper()}__")
        else:
            yield prefix + name.upper()


def _read_file(path: str) -> dict[str, Any]:
    try:
        return _with_standard_names(tomllib.loads(Path(path).read_text("utf-8-sig"))) if path else {}
    except (OSError, ValueError) as error:
        raise StartupError(f"can't read the config file {path}: {error}") from None


def _with_standard_names(table: dict[str, Any]) -> dict[str, Any]:
    standard: dict[str, Any] = {}
    for written, value in table.items():
        name = written.lower().replace("-", "_")
        if name in standard:
            raise ValueError(f"{name} is set twice")
        standard[name] = _with_standard_names(value) if isinstance(value, dict) else value
    return standard
