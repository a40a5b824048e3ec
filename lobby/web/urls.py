from django.urls import include, path, re_path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from lobby.decks.media import in_decks
from lobby.web import privacy, status
from lobby.web.accounts import views as accounts
from lobby.web.decks import api as deck_api
from lobby.web.decks import download, media, uploads
from lobby.web.decks import views as decks
from lobby.web.people import api as people_api
from lobby.web.people import earlier, pairing
from lobby.web.people import views as people
from lobby.web.practice import views as practice
from lobby.web.pupils import cards as pupil_cards
from lobby.web.pupils import lessons
from lobby.web.pupils import progress as pupil_progress
from lobby.web.replays import views as replays
from lobby.web.rooms import invites
from lobby.web.rooms import views as rooms
from lobby.web.tournaments import organiser, results

# The URL of the scripts' translations has the language and the version in it, so browsers may cache them.
_catalogue = cache_control(private=True, max_age=31536000)(JavaScriptCatalog.as_view(packages=["lobby"]))

urlpatterns = [
    path("", rooms.home, name="home"),
    path("rooms", rooms.open_rooms, name="open_rooms"),
    path("how-to-play", rooms.how_to_play, name="how_to_play"),
    path("privacy", privacy.page, name="privacy"),
    path("join", rooms.join, name="join"),
    path("new", rooms.new_room, name="new_room"),
    path("tournament/new", organiser.page, name="new_tournament"),
    path("r/<str:code>/organise", organiser.page, name="organise"),
    path("r/<slug:code>/results", results.find, name="find_tournament_results"),
    re_path(r"^r/(?P<code>[^/]+)/?$", rooms.room, name="room"),
    re_path(r"^r/(?P<code>[^/]+)/(?:tv)?[^\w/]+$", rooms.without_punctuation),
    path("r/<str:code>/tv", rooms.room, {"big_screen": True}, name="big_screen"),
    re_path(r"^r/(?P<code>[0-9a-z]{5})/link$", invites.link, name="link"),
    path("homework/<slug:homework_id>", practice.homework_page, name="homework"),
    path("api/homework/<slug:homework_id>", practice.progress),
    path("practise", practice.practise_page, name="practise"),
    path("g/<slug:replay>", replays.page, name="replay"),
    path("g/<slug:replay>.json", replays.as_json, name="replay_json"),
    path("g/<slug:replay>.txt", replays.as_text, name="replay_text"),
    path("t/<slug:results>", results.page, name="tournament_results"),
    path("t/<slug:results>.<sheet:format>", results.standings_file, name="tournament_file"),
    path("t/<slug:results>/words.<sheet:format>", results.words_file, name="tournament_words_file"),
    path("t/<slug:results>/rounds", results.rounds, name="tournament_rounds"),
    path("t/<slug:results>/delete", results.delete, name="delete_tournament"),
    path("decks", decks.index, name="decks"),
    path("decks/new", decks.new, name="new_deck"),
    path("decks/<slug:deck_id>", decks.page, {"template": "decks/deck.html"}, name="deck"),
    path("decks/<slug:deck_id>/edit", decks.page, {"template": "decks/edit.html"}, name="edit_deck"),
    path("decks/<slug:deck_id>/print", decks.page, {"template": "decks/print.html"}, name="print_deck"),
    path("decks/<slug:deck_id>/download", download.deck_file, name="download_deck"),
    path("decks/<slug:deck_id>/link", decks.link, name="deck_link"),
    re_path(r"^decks(?:/(?P<deck_id>[-a-zA-Z0-9]+))?[^-\w]+$", decks.without_punctuation),
    path("api/decks", deck_api.decks, name="api_decks"),
    path("api/decks/read", deck_api.read, name="api_read_deck"),
    path("api/decks/import", uploads.deck_file, name="api_import_deck"),
    path("api/decks/emoji", deck_api.emoji, name="api_deck_emoji"),
    path("api/decks/check", deck_api.check, name="api_check_deck"),
    path("api/decks/<slug:deck_id>", deck_api.deck, name="api_deck"),
    path("api/decks/<slug:deck_id>/delete", deck_api.delete, name="api_delete_deck"),
    path("api/decks/<slug:deck_id>/claim", deck_api.claim, name="api_claim_deck"),
    path("api/media", uploads.media, name="api_media"),
    re_path(rf"^media/(?P<media_id>{in_decks.ID.pattern})$", media.serve, name="media"),
    path("", include("lobby.web.classes.urls")),
    path("socket-check", status.socket_check, name="socket_check"),
    path("language", rooms.language, name="set_language"),
    path("catalogue.js", _catalogue, name="catalogue"),
    path("manifest.webmanifest", rooms.manifest, name="manifest"),
    path("people/<int:person_id>", people.page, name="person"),
    path("pair", pairing.page, name="pair"),
    path("api/people/own", people_api.own),
    path("api/people/remember", people_api.remember),
    path("api/people/earlier", earlier.take_in),
    path("api/pairing", pairing.offer),
    path("api/pairing/link", pairing.link),
    path("api/pairing/step", pairing.step),
    path("pupil", pupil_cards.page, name="pupil"),
    path("api/pupils/card", pupil_cards.read),
    path("api/pupils/use-card", pupil_cards.use),
    path("api/pupils/homework", pupil_progress.on_this_device),
    path("api/lessons", lessons.under_way),
    path("api/lessons/names", lessons.names),
    path("api/lessons/attendance", lessons.attendance),
    path("api/lessons/wait", lessons.wait),
    path("account/", accounts.overview, name="account"),
    path("account/sign-up", accounts.sign_up, name="sign_up"),
    path("account/log-in", accounts.log_in, name="log_in"),
    path("account/log-out", accounts.log_out, name="log_out"),
    path("account/password", accounts.change_password, name="change_password"),
    path("account/delete", accounts.delete, name="delete_account"),
    path("account/tournaments", results.of_account, name="account_tournaments"),
    path("account/agents", accounts.agents, name="agents"),
    path("account/agents/revoke", accounts.revoke_key, name="revoke_key"),
]
