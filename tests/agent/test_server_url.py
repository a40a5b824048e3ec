"""Server URLs and invite links, in the forms that people paste."""

import pytest
from django.urls import reverse

from lobby.agent import AgentError
from lobby.clients.server_url import read_address, room_code


@pytest.mark.parametrize(
    ("pasted", "socket", "code"),
    [
        ("http://127.0.0.1:9001", "ws://127.0.0.1:9001/ws", None),
        ("HTTPS://fish.example/", "wss://fish.example/ws", None),
        ("ws://127.0.0.1:9001", "ws://127.0.0.1:9001", None),
        ("wss://fish.example/game/socket", "wss://fish.example/game/socket", None),
        ("localhost:9001", "ws://localhost:9001/ws", None),
        ("[::1]:9001", "ws://[::1]:9001/ws", None),
        ("192.168.1.20", "ws://192.168.1.20/ws", None),
        ("fish.example", "wss://fish.example/ws", None),
        ("fish.example/r/k7m2p", "wss://fish.example/ws", "k7m2p"),
        (" <https://fish.example/r/K7M2P/?from=chat#top>.\n", "wss://fish.example/ws", "K7M2P"),
        ("https://example.org/fish/", "wss://example.org/fish/ws", None),
        ("example.org/Games/fish", "wss://example.org/Games/fish/ws", None),
        ("https://example.org/fish/r/k7m2p/tv", "wss://example.org/fish/ws", "k7m2p"),
        ("wss://example.org/fish/ws", "wss://example.org/fish/ws", None),
        ("ws://127.0.0.1:9001/r/k7m2p", "ws://127.0.0.1:9001/ws", "k7m2p"),
    ],
)
def test_an_address_is_read_as_it_was_pasted(pasted, socket, code):
    address = read_address(pasted)
    assert (address.socket, address.code) == (socket, code)


@pytest.mark.parametrize("site", ["https://fish.example", "https://example.org/fish"])
@pytest.mark.parametrize(
    "page",
    ["home", "how_to_play", "join", "new_room", "room k7m2p", "replay x-1", "account", "agents", "admin:login"],
)
def test_any_page_leads_to_its_site(site, page):
    name, *arguments = page.split()
    address = read_address(site + reverse(name, args=arguments))
    assert (address.site, address.socket) == (site, f"{site.replace('http', 'ws')}/ws")


@pytest.mark.parametrize("pasted", ["", "ftp://fish.example", "http://", "localhost:port", "http://[::1"])
def test_what_is_no_address_gets_an_example(pasted):
    with pytest.raises(AgentError, match="write one such as"):
        read_address(pasted)


@pytest.mark.parametrize(
    "typed",
    [
        "k7m2p",
        " k7m2p. ",
        "k7m2p?fbclid=x",
        "https://fish.example/r/k7m2p",
        "(https://fish.example/r/k7m2p)!",
        "https://fish.example/r/k7m2p.?fbclid=x",
        "https://fish.example/r/k7m2p&fbclid=x",
    ],
)
def test_a_code_may_be_an_invite_link(typed):
    assert room_code(typed) == "k7m2p"
