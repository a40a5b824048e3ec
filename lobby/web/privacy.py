"""/privacy. Every period and rule on it is read from the setting or the constant that enforces it."""

from datetime import timedelta
from math import ceil

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lobby.classes import roster
from lobby.decks import saved
from lobby.decks.media import deletion as media
from lobby.people import devices, persons, registration
from lobby.web import housekeeping

SECTIONS = {
    "pupils": "Answer ClassDeck Homework Lesson Pupil SchoolClass WaitingDevice",
    "guests": "Device Hold Pairing Person Player",
    "accounts": "Account ApiKey Login Session User",
    "rooms": "JournalEntry OpenRoom ReplyBatch SetAsideRoom",
    "games": "Contestant FinishedGame Tournament",
    "decks": "SavedDeck",
    "media": "Media MediaContent",
    "addresses": "AccessAttempt AccessAttemptExpiration SignUp",
    "operator": "LogEntry",
}
"""The models that each section of the page accounts for. A test fails if one is left out."""
IMPERSONAL = "ContentType Group Lease Permission AccessFailureLog AccessLog"
"""These say nothing of anyone. The last two are django-axes's logs, which are turned off."""

_DAY, _MONTH, _MINUTE = timedelta(days=1), timedelta(days=365.25 / 12), timedelta(minutes=1)


async def page(request: HttpRequest) -> HttpResponse:
    config, policy = settings.CONFIG, settings.GOFISH_POLICY
    for_limits = max(persons.LIMIT_PERIOD, registration.SIGN_UP_PERIOD, settings.AXES_COOLOFF_TIME)
    context = {
        "contact": config.contact,
        "sign_up": config.sign_up,
        "uploads": config.uploads,
        "telnet": config.telnet_address is not None,
        "guests_can_create": policy.guests_can_create,
        "listed_rooms": policy.listed_rooms,
        "chat": policy.chat,
        "class_months": round(roster.KEPT_UNUSED / _MONTH),
        "device_days": devices.KEPT_UNSEEN.days,
        "login_days": ceil(timedelta(seconds=settings.SESSION_COOKIE_AGE) / _DAY),
        "idle_minutes": ceil(timedelta(milliseconds=policy.idle_ms) / _MINUTE),
        "waiting_days": ceil(timedelta(milliseconds=max(policy.game_wait_ms, policy.idle_ms)) / _DAY),
        "kept_days": ceil(timedelta(milliseconds=max(policy.kept_ms, policy.idle_ms)) / _DAY),
        "tournament_days": ceil(timedelta(milliseconds=policy.tournament_ms) / _DAY),
        "games_days": config.keep_games_days and ceil(config.keep_games_days),
        "deck_months": round(saved.KEPT_UNUSED / _MONTH),
        "media_days": media.KEPT_UNUSED.days,
        "address_hours": ceil((for_limits.total_seconds() + housekeeping.EVERY_SECONDS) / 3600),
    }
    return render(request, "privacy.html", context)
