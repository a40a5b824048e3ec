"""Accepts telnet connections, asks each for a name, and hands it to a session."""

import asyncio
import errno
import logging
import re
import socket
from collections import Counter
from functools import partial

from django.conf import settings

from lobby.clients.errors import AgentError
from lobby.clients.telnet.commands import command_loop
from lobby.clients.telnet.in_process import connect_in_process
from lobby.clients.telnet.session import Session
from lobby.clients.telnet.terminal import Terminal
from lobby.people.client_address import address_key
from lobby.realtime.bus.gateway import Gateway
from lobby.realtime.consumers.admission import address_is_full, server_is_full

log = logging.getLogger(__name__)

NAME_SECONDS = 120
"""Far longer than a socket gets for its first message: this one is typed, perhaps after listening to the question."""
_WEB_REQUEST = re.compile(r"[A-Z]+ \S+ HTTP/\d\.\d")


class CannotListen(Exception):
    """Its message is one line for the operator."""


class Listener:
    def __init__(self, host: str, port: int, gateway: Gateway) -> None:
        """Call on the event loop."""
        self._gateway = gateway
        self._tasks: set[asyncio.Task[None]] = set()
        self._unnamed: Counter[str] = Counter()
        self._socket = _bind(host, port)
        self._server = asyncio.create_task(
            asyncio.get_running_loop().create_server(lambda: Terminal(self._accept), sock=self._socket)
        )
        self._server.add_done_callback(_log_failure)
        log.info("telnet is listening", extra={"host": host, "port": self._socket.getsockname()[1]})

    async def stop(self) -> None:
        (await self._server).close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _accept(self, terminal: Terminal) -> None:
        task = asyncio.create_task(self._serve(terminal))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _serve(self, terminal: Terminal) -> None:
        try:
            if (name := await self._ask_name(terminal)) is not None:
                site = settings.GOFISH_PUBLIC_URL or settings.GOFISH_LAN_URL
                session = Session(terminal.write, partial(connect_in_process, terminal.peer), name, site)
                await session.client.run(partial(command_loop, session, terminal.read_line))
                terminal.write("Goodbye.")
        except AgentError as error:
            terminal.write(f"Sorry, {error}.")
        except asyncio.CancelledError:
            terminal.write("The server is stopping. Goodbye.")
            raise
        except Exception:
            log.exception("a bug closed a telnet connection")
            terminal.write("Sorry, something went wrong in the server.")
        finally:
            terminal.close()

    async def _ask_name(self, terminal: Terminal) -> str | None:
        """Until it has a name a connection has no consumer, so the limits on connections are checked here."""
        address, gateway, unnamed = address_key(terminal.peer[0]), self._gateway, self._unnamed
        if server_is_full(gateway, unnamed.total()) or address_is_full(gateway, address, unnamed[address]):
            terminal.write("Sorry, there are too many connections. Try again later.")
            return None
        self._unnamed[address] += 1
        try:
            terminal.write("Welcome to Go Fish. What is your name?")
            name = await asyncio.wait_for(terminal.read_line(), NAME_SECONDS)
        except TimeoutError:
            terminal.write("No name came. Goodbye.")
            return None
        finally:
            self._unnamed -= Counter([address])
        # Any web page can make a browser post lines to this port, and there is no origin check here.
        return None if name is None or _WEB_REQUEST.fullmatch(name) else name


def _log_failure(starting: asyncio.Task[asyncio.Server]) -> None:
    if not starting.cancelled() and (error := starting.exception()):
        log.error("telnet can't accept connections", exc_info=error)


def _bind(host: str, port: int) -> socket.socket:
    """The processes of a cluster on one machine have the same settings, so they share the port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, reuse_port=settings.GOFISH_CLUSTERED)
    except OSError as error:
        where = f"telnet_address {settings.CONFIG.telnet_address}"
        if error.errno == errno.EADDRINUSE:
            raise CannotListen(f"{where} is already in use: stop what is there, or choose another port") from None
        raise CannotListen(f"can't listen on {where}: {error.strerror}") from None
