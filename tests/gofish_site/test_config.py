"""Reading settings."""

import os
import re
from ipaddress import ip_network
from typing import get_args

import pytest
from django.db import connection

from gofish_site import config
from tests.support.server import ROOT, gofish

RUST_FILE = """
address = "0.0.0.0:9100"
lobby_max_players = 5
max_client_connections = 10

[bots]
thinking_time_min_ms = 2000
thinking_time_max_ms = 4500

[bots.simple_bot]
memory_limit = 7
error_margin = 0.5
"""


@pytest.fixture
def load(monkeypatch, tmp_path):
    def load(file=None, **variables):
        for name in [name for name in os.environ if name.startswith("GOFISH_")]:
            monkeypatch.delenv(name)
        if file is not None:
            variables["config"] = tmp_path / "config.toml"
            variables["config"].write_text(file)
        for name, value in variables.items():
            monkeypatch.setenv(f"GOFISH_{name.upper()}", str(value))
        return config.load()

    return load


def test_the_defaults_are_private(load):
    loaded = load()
    assert loaded.address == ("127.0.0.1", 9001)
    assert loaded.address_limits
    assert not any((loaded.trusted_proxies, loaded.allowed_origins, loaded.metrics_token, loaded.keep_games_days))


def test_a_cluster_has_room_for_more_unless_a_limit_is_set(load):
    alone, cluster = load(), load("max_rooms = 5000", redis_url="redis://127.0.0.1")
    assert (alone.max_rooms, alone.max_sleeping_rooms) == (5000, 5000)
    assert (cluster.max_rooms, cluster.max_sleeping_rooms) == (5000, 30_000)


def test_the_rust_servers_file_is_read_and_the_environment_wins(load):
    loaded = load(RUST_FILE, bots__simple_bot__memory_limit=9)

    assert (loaded.address, loaded.lobby_max_players, loaded.max_client_connections) == (("0.0.0.0", 9100), 5, 10)
    assert loaded.bots.model_dump() == {
        "thinking_time_min_ms": 2000,
        "thinking_time_max_ms": 4500,
        "simple_bot": {"memory_limit": 9, "error_margin": 0.5},
    }


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("address", " [::1]:80 ", ("::1", 80)),
        ("telnet_address", "localhost:2323", ("localhost", 2323)),
        ("public_url", "HTTPS://Fish.Example:443/", "https://fish.example"),
        ("public_url", "https://pêche.example:8443", "https://xn--pche-gpa.example:8443"),
        ("public_url", "", None),
        ("public_url", "HTTPS://Example.org:443/Games//go-fish/", "https://example.org/Games/go-fish"),
        ("public_url", "None", None),
        ("telnet_address", "Off", None),
        ("keep_games_days", "for ever", None),
        ("trusted_proxies", "none", []),
        ("allowed_origins", "https://a.example, http://b.example:81", ["https://a.example", "http://b.example:81"]),
        ("trusted_proxies", '["::1", "10.1.2.3/8"]', [ip_network("::1"), ip_network("10.0.0.0/8")]),
        ("trusted_proxies", "127.0.0.1 ::1", [ip_network("127.0.0.1"), ip_network("::1")]),
        ("address_limits", "False", False),
        ("keep_games_days", "30", 30),
    ],
)
def test_settings_work_as_people_type_them(load, name, typed, meant):
    assert getattr(load(**{name: typed}), name) == meant


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("address", "9001"),
        ("address", "localhost:99999"),
        ("lobby_max_players", "1"),
        ("max_client_connections", "many"),
        ("bots__simple_bot__error_margin", "nan"),
        ("public_url", "fish.example"),
        ("public_url", "https://fish.example/play?now"),
        ("public_url", "https://fish.example/play/../on"),
        ("public_url", "https://fish.example/<play>"),
        ("public_url", "https://fish.example/r/bcdfg"),
        ("allowed_origins", "https://fish.example/play"),
        ("allowed_origins", "*"),
        ("trusted_proxies", "nginx"),
        ("database_url", "mysql://root:hunter2@db/fish"),
        ("database_url", "postgres://fish:hunter2/x@db/fish"),
        ("database_url", "sqlite://:memory:"),
        ("redis_url", "redis://:hunter2/x@cache"),
        ("grace_seconds", "1e308"),
        ("room_idle_seconds", "0"),
        ("max_rooms", "0"),
        ("max_rooms_per_address", "-1"),
        ("max_connections_per_address", "0"),
        ("keep_games_days", "0"),
        ("metrics_token", "hunter2"),
    ],
)
def test_a_bad_value_is_named_and_no_password_is_repeated(load, name, typed):
    with pytest.raises(config.StartupError) as refusal:
        load(**{name: typed})
    assert str(refusal.value).startswith(f"gofish: bad setting {name.replace('__', '.')}: ")
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("file", "variables", "said"),
    [
        (None, {"adress": "x"}, "GOFISH_ADRESS is not a setting"),
        ("[bots]\nspeed = 1", {}, "bots.speed is not a setting"),
        ("[bots]\nthinking_time_min_ms = 9000", {}, "thinking_time_min_ms is more than thinking_time_max_ms"),
        (None, {"port": "9002"}, "GOFISH_PORT is not a setting"),
        (None, {"telnet_port": "2323"}, "GOFISH_TELNET_PORT is not a setting"),
        ("_env_prefix = 'X'", {}, "_env_prefix is not a setting"),
        ("max_rooms = 1\nMAX_ROOMS = 2", {}, "max_rooms is set twice"),
        ("address = ", {}, "can't read the config file"),
        (None, {"config": "no-such.toml"}, "can't read the config file no-such.toml"),
    ],
)
def test_a_mistake_is_explained(load, file, variables, said):
    with pytest.raises(config.StartupError, match=said):
        load(file, **variables)


def is_numeric(annotation):
    return annotation in (int, float) or any(map(is_numeric, get_args(annotation)))


def numeric_settings(model=config.Config, section=""):
    for name, field in model.model_fields.items():
        if isinstance(field.default, config.Section):
            yield from numeric_settings(field.annotation, f"{section}{name}.")
        elif is_numeric(field.annotation):
            yield section + name


def test_the_search_for_numeric_settings_reaches_optional_and_nested_ones():
    assert {"max_rooms", "keep_games_days", "bots.simple_bot.error_margin"} < set(numeric_settings())


@pytest.mark.parametrize("boolean", ["true", "false"])
@pytest.mark.parametrize("name", list(numeric_settings()))
def test_no_boolean_is_a_number(load, name, boolean):
    with pytest.raises(config.StartupError, match=f"bad setting {name}: write a number"):
        load(f"{name} = {boolean}")
    with pytest.raises(config.StartupError, match=f"bad setting {name}: "):
        load(**{name.replace(".", "__"): boolean})


@pytest.mark.parametrize("service", ["", "web_", "redis_"])
def test_what_kubernetes_injects_for_a_service_is_ignored(load, service):
    injected = {
        "service_host": "10.0.0.11",
        "service_port": "9001",
        "service_port_http_web": "9001",
        "port": "tcp://10.0.0.11:9001",
        "port_9001_tcp": "tcp://10.0.0.11:9001",
        "port_9001_tcp_proto": "tcp",
        "port_9001_tcp_port": "9001",
        "port_9001_tcp_addr": "10.0.0.11",
    }
    assert load(**{service + name: value for name, value in injected.items()}) == load()


def test_variables_from_a_file_with_windows_line_ends_mean_the_same(load, tmp_path):
    (tmp_path / "own.toml").write_text("max_rooms = 7")
    typed = {"config": tmp_path / "own.toml", "sign_up": "false", "data_dir": tmp_path, "max_rooms": ""}
    loaded = load(**{name: f"{value}\r" for name, value in typed.items()})
    assert (loaded.sign_up, loaded.data_dir, loaded.max_rooms) == (False, tmp_path, 7)


@pytest.mark.parametrize("typed", ['"off"', '" None "', '""', "false"])
@pytest.mark.parametrize("name", ["telnet_address", "public_url", "redis_url", "metrics_token"])
def test_what_is_off_by_default_can_be_written_as_off(load, name, typed):
    assert getattr(load(f"{name} = {typed}"), name) is None


def test_a_variable_turns_off_what_the_file_turns_on(load):
    assert load("telnet_address = 'localhost:2323'", telnet_address="off").telnet_address is None


@pytest.mark.parametrize("respell", [str.upper, str.title, lambda text: text.replace("_", "-")])
def test_names_in_the_file_are_read_in_any_case_and_with_hyphens(load, respell):
    assert load(respell(RUST_FILE), bots__thinking_time_min_ms=1) == load(RUST_FILE, bots__thinking_time_min_ms=1)


@pytest.mark.django_db
@pytest.mark.parametrize(("pragma", "value"), [("synchronous", 2), ("fullfsync", 1), ("checkpoint_fullfsync", 1)])
def test_sqlite_waits_for_the_disk_itself(pragma, value):
    assert connection.cursor().execute(f"PRAGMA {pragma}").fetchone() == (value,)


def test_every_setting_is_documented():
    documented = set(re.findall(r"^\| `([a-z_.]+)` \|", (ROOT / "docs/configuration.md").read_text(), re.MULTILINE))
    assert documented == {name.lower().replace("__", ".") for name in config._variables(config.Config, "")}


@pytest.mark.parametrize("url", ["https://fish.example", "https://example.org/fish/"])
def test_the_deployment_check_is_clean_with_an_https_address(tmp_path, url):
    done = gofish("check", "--deploy", "--fail-level=WARNING", data_dir=tmp_path, public_url=url)
    assert done.returncode == 0, done.stderr


def test_unsafe_settings_are_named_with_a_hint(tmp_path):
    (tmp_path / "secret_key").write_text("short")
    (tmp_path / "secret_key").chmod(0o644)
    done = gofish(
        "check",
        "--tag=gofish",
        data_dir=tmp_path,
        public_url="https://fish.example",
        address_limits=False,
        trusted_proxies="0.0.0.0/0",
        redis_url="redis://127.0.0.1:1",
        database_url="postgres://127.0.0.1:1/fish",
    )
    assert re.findall(r"gofish\.(W\d+)", done.stderr) == ["W001", "W002", "W003", "W004", "W005"]
    assert done.stderr.count("HINT") == 5
