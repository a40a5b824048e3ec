"""A TCP relay on loopback whose connections can die silently, as they do when a firewall forgets them."""

import socket
import threading
from contextlib import suppress
from dataclasses import dataclass


@dataclass
class _Connection:
    client: socket.socket
    server: socket.socket
    silent: bool
    subscribes: bool = False


class RedisRelay:
    def __init__(self, redis):
        self.redis = redis
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._connections = []
        self.url = f"redis://127.0.0.1:{self._listener.getsockname()[1]}"
        self.silence_new_connections = False

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        for each in (self._listener, *(end for pair in self._connections for end in (pair.client, pair.server))):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    @property
    def accepted(self):
        return len(self._connections)

    def silence(self, which="both"):
        """Stop forwarding on the open "subscribing" or "publishing" connections, or "both", and close nothing."""
        for connection in self._connections:
            if which in ("both", "subscribing" if connection.subscribes else "publishing"):
                connection.silent = True

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self.redis.port))
                connection = _Connection(client, server, self.silence_new_connections)
                self._connections.append(connection)
                for ends in ((client, server), (server, client)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._forward, args=(connection, *ends), daemon=True).start()

    def _forward(self, connection, source, target):
        with suppress(OSError):
            while (data := source.recv(65536)) and not connection.silent:
                connection.subscribes |= b"\r\nSUBSCRIBE\r\n" in data
                target.sendall(data)
            if not connection.silent:
                target.shutdown(socket.SHUT_WR)
