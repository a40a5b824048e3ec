from django.urls import path, re_path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from lobby.views import invites, pages, replays, socket_check

# Pages name the catalogue by language and version, so it can be kept.
_catalogue = cache_control(private=True, max_age=86400)(JavaScriptCatalog.as_view(packages=["lobby"]))

urlpatterns = [
    path("", pages.home, name="home"),
    path("rooms", pages.open_rooms, name="open_rooms"),
    path("how-to-play", pages.how_to_play, name="how_to_play"),
    path("join", pages.join, name="join"),
    path("new", pages.new_room, name="new_room"),
    re_path(r"^r/(?P<code>[^/]+)/?$", pages.room, name="room"),
    path("r/<str:code>/tv", pages.room, {"big_screen": True}, name="big_screen"),
    re_path(r"^r/(?P<code>[0-9a-z]{5})/link$", invites.link, name="link"),
    path("g/<slug:replay>", replays.page, name="replay"),
    path("g/<slug:replay>.json", replays.as_json, name="replay_json"),
    path("g/<slug:replay>.txt", replays.as_text, name="replay_text"),
    path("socket-check", socket_check.check, name="socket_check"),
    path("language", pages.language, name="set_language"),
    path("catalogue.js", _catalogue, name="catalogue"),
    path("manifest.webmanifest", pages.manifest, name="manifest"),
]
