"""What an operator can look at. Nothing here edits a room or a game."""

from django.contrib import admin

from lobby.admin import decks, games, rooms, tournaments, users

admin.site.site_header = admin.site.site_title = "Go Fish"

__all__ = ["decks", "games", "rooms", "tournaments", "users"]
