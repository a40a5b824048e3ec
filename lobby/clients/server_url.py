"""Parses a server's URL or a room's invite link, in the forms that people paste."""

import re
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from lobby.clients.errors import AgentError

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_INVITE = re.compile(r"/r/([^/?#&]+)", re.IGNORECASE)
_PAGE = re.compile(r"/(r/.+|g/[^/]+|ws/?|rooms|how-to-play|join|new|(account|admin)(/.*)?)$", re.IGNORECASE)
"""The end of a path that is one of the site's own pages. What comes before it is the path that the site is under."""
_LOCAL_HOST = re.compile(r"[^.]+|[\d.]+|.+\.local")
"""Hosts that seldom have a certificate, so they default to no TLS."""
_SURROUNDING_CHARACTERS = " \t\r\n<>\"'.,;!?()“”"


class Address(NamedTuple):
    socket: str
    site: str
    code: str | None
    """The room, if this was an invite link."""


def read_address(pasted: str) -> Address:
    text = pasted.strip(_SURROUNDING_CHARACTERS)
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        plain = parts.port not in (None, 443) or (parts.port is None and _LOCAL_HOST.fullmatch(parts.hostname or ""))
        scheme = _SCHEMES[parts.scheme or ("ws" if plain else "wss")]
    except (KeyError, ValueError):
        scheme = None
    if scheme is None or not parts.hostname:
        raise AgentError(f"{pasted!r} isn't a server's address: write one such as http://127.0.0.1:9001")
    code = invite_code(parts.path)
    # A ws:// or wss:// URL is used as it is, unless it is an invite. For any other, the socket is the site's /ws.
    exact = parts.scheme == scheme and code is None
    prefix = _PAGE.sub("", parts.path).rstrip("/")
    socket = parts._replace(fragment="").geturl() if exact else f"{scheme}://{parts.netloc}{prefix}/ws"
    return Address(socket, f"{scheme.replace('ws', 'http')}://{parts.netloc.rpartition('@')[2]}{prefix}", code)


def invite_code(link: str) -> str | None:
    found = _INVITE.search(link.strip(_SURROUNDING_CHARACTERS))
    return _bare_code(unquote(found[1])) if found else None


def room_code(typed: str) -> str:
    """From a code or an invite link. Case and inner spaces are left, since the server ignores them."""
    return invite_code(typed) or _bare_code(typed)


def _bare_code(pasted: str) -> str:
    """Without the punctuation of the sentence that it was in, or the parameters that a social network added."""
    return re.split(r"[?#&]", pasted)[0].strip(_SURROUNDING_CHARACTERS)
