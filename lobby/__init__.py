"""Rooms, sockets, storage and pages: the Django app."""
