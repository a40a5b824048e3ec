from tests.realtime.conftest import connect

__all__ = ["connect"]
