"""compose.yaml is read here, not run."""

from ipaddress import ip_network

import yaml

from gofish_site import config
from tests.support.server import ROOT


def test_the_network_has_both_kinds_of_address_and_the_proxy_is_trusted_on_each(monkeypatch):
    compose = yaml.safe_load((ROOT / "compose.yaml").read_text())
    network = compose["networks"]["default"]
    subnets = [ip_network(each["subnet"]) for each in network["ipam"]["config"]]
    monkeypatch.setenv("GOFISH_TRUSTED_PROXIES", compose["services"]["web"]["environment"]["GOFISH_TRUSTED_PROXIES"])

    assert network["enable_ipv6"] is True
    assert [(subnet.version, subnet.is_private) for subnet in subnets] == [(4, True), (6, True)]
    assert list(config.load().trusted_proxies) == subnets
