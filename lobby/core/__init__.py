"""Decides everything that happens in the lobby. It does no I/O: the time and the source of chance are handed in."""
