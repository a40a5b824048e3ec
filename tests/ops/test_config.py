"""Reading settings."""

import os
import re
from ipaddress import ip_network

import pytest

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
        ("public_url", "https://fish.example/play"),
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
        ("address = ", {}, "can't read the config file"),
        (None, {"config": "no-such.toml"}, "can't read the config file no-such.toml"),
    ],
)
def test_a_mistake_is_explained(load, file, variables, said):
    with pytest.raises(config.StartupError, match=said):
        load(file, **variables)


def test_every_setting_is_documented():
    documented = set(re.findall(r"^\| `([a-z_.]+)` \|", (ROOT / "docs/configuration.md").read_text(), re.MULTILINE))
    assert documented == {name.lower().replace("__", ".") for name in config._variables(config.Config, "")}


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    done = gofish("check", "--deploy", "--fail-level=WARNING", data_dir=tmp_path, public_url="https://fish.example")
    assert done.returncode == 0, done.stderr


def test_unwise_settings_are_named_with_a_hint(tmp_path):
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
