"""This machine's addresses, on made-up adapters. Nothing is sent to any of them."""

import runpy
import socket
from itertools import count, permutations
from types import SimpleNamespace

import psutil
import pytest
from django.test import override_settings

from gofish_site.config import Endpoint
from gofish_site.server import local_addresses
from lobby.realtime.consumers import admission
from tests.support.server import ROOT

LISTENING = Endpoint("0.0.0.0", 9001)
_seconds = count(-1, -1)


@pytest.fixture
def connect(monkeypatch):
    """Gives the machine these adapters, as of another second."""

    def connect(adapters, down=()):
        addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()}
        states = {name: SimpleNamespace(isup=name not in down) for name in adapters}
        second = next(_seconds)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(local_addresses, "time", SimpleNamespace(monotonic=lambda: second))

    return connect


@pytest.mark.parametrize("real", ["wlp3s0", "eth0", "en0", "Wi-Fi", "WLAN", "Ethernet", "vEthernet (External)"])
def test_the_real_network_is_preferred_to_every_virtual_one(connect, real):
    virtual = {
        "docker0": "192.168.0.1",
        "lxdbr0": "192.168.7.1",
        "tun0": "192.168.8.6",
        "ztabcdef": "192.168.191.4",
        "bridge100": "192.168.64.1",
        "vnic0": "192.168.55.2",
        "utun3": "192.168.9.2",
        "vEthernet (WSL (Hyper-V firewall))": "192.168.16.1",
        "vEthernet (Default Switch)": "192.168.80.17",
        "VMware Network Adapter VMnet8": "192.168.40.1",
        "VirtualBox Host-Only Network": "192.168.57.1",
        "Ethernet 2": "192.168.56.1",
        "Local Area Connection* 10": "192.168.137.1",
        "OpenVPN Wintun": "192.168.10.6",
        "Tailscale": "100.64.0.7",
    }
    connect(virtual | {real: "10.0.0.23"})
    assert local_addresses.reachable_url(LISTENING) == "http://10.0.0.23:9001"


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ({"Office": "192.168.2.9", "Wi-Fi": "172.20.10.3"}, "172.20.10.3"),
        ({"wlan0": "10.42.0.1", "docker0": "172.17.0.1", "tailscale0": "100.64.0.7"}, "10.42.0.1"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3", "unplugged": "192.168.1.4"}, "127.0.0.1"),
    ],
)
def test_wifi_comes_first_even_as_a_hotspot_and_loopback_last(connect, adapters, chosen):
    connect(adapters, down={"unplugged"})
    assert local_addresses.reachable_url(LISTENING) == f"http://{chosen}:9001"


def test_a_laptop_that_changes_network_answers_and_invites_at_its_new_address(connect, client, monkeypatch):
    monkeypatch.setenv("GOFISH_ADDRESS", str(LISTENING))
    connect({"wlan0": "192.168.1.5"})
    started = runpy.run_path(ROOT / "gofish_site/settings.py")

    with override_settings(ALLOWED_HOSTS=started["ALLOWED_HOSTS"], GOFISH_LAN_URL=started["GOFISH_LAN_URL"]):
        for now, other in permutations(["192.168.1.5:9001", "10.0.0.23:9001"]):
            connect({"wlan0": now.removesuffix(":9001")})
            assert [client.get("/healthz", headers={"Host": host}).status_code for host in (now, other)] == [200, 400]
            assert [admission.origin_allowed(f"http://{host}", host) for host in (now, other)] == [True, False]
            assert client.post("/r/bcdfg/link", headers={"Host": "localhost"}).json()["url"] == f"http://{now}/r/bcdfg"
