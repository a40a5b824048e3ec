"""What an operator can look at. Nothing here edits a row."""

from django.contrib import admin

from lobby.admin import games, rooms

admin.site.site_header = admin.site.site_title = "Go Fish"

__all__ = ["games", "rooms"]
