"""What the features' admin pages share. None of them edits a room or a game."""

from django.contrib import admin

admin.site.site_header = admin.site.site_title = "Go Fish"
