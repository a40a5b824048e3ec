"""Rooms."""

from django.contrib import admin

from lobby.admin.read_only import ReadOnly
from lobby.models import SetAsideRoom


@admin.register(SetAsideRoom)
class SetAsideRoomAdmin(ReadOnly, admin.ModelAdmin[SetAsideRoom]):
    """The journal itself isn't shown: it holds chat."""

    list_display = fields = ("code", "set_aside_at", "reason")
    search_fields = ("code",)
