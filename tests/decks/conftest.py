from tests.sockets.conftest import connect

__all__ = ["connect"]
