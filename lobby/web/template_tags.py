"""`{% load pages %}`: versioned static files, the script's components and what they are told, and the rules' names."""

from zlib import crc32

import msgspec
from django import template
from django.conf import settings
from django.middleware.csrf import get_token
from django.utils.html import format_html, json_script
from django.utils.translation import gettext, gettext_noop

from game.rules import PRESETS, Preset, Rules
from lobby.decks import starters
from lobby.people import visitors
from lobby.web import assets
from lobby.web.people import doors

_PRESET_WORDS: dict[Preset, tuple[str, str]] = {
    "standard": (gettext_noop("Sets of four"), gettext_noop("Draw the very card you asked for, and you go again.")),
    "little": (gettext_noop("Quick pairs"), gettext_noop("Pairs and a short deck, for little ones.")),
    "classic": (gettext_noop("Sets of four, no lucky draws"), gettext_noop("A draw always ends your turn.")),
    "families": (gettext_noop("Happy Families"), gettext_noop("Ask for one card that you lack, of a family you hold.")),
}

register = template.Library()
register.simple_tag(assets.url, name="asset")
register.simple_tag(assets.version, name="asset_version")
register.filter(visitors.can_create)


@register.simple_tag
def component(component_name: str, /, **props: object) -> str:
    """The place where js/main.jsx draws one of its components."""
    script = json_script(msgspec.to_builtins(props, enc_hook=str.__str__))  # A template's literals are a kind of str.
    return format_html('<span data-component="{}">{}</span>', component_name, script)


@register.simple_tag(takes_context=True)
def site_script(context: template.RequestContext) -> str:
    """What js/shared/site.js reads."""
    get_token(context.request)  # Sets the cookie from which the script fills in its forms' CSRF tokens.
    site = {
        "version": assets.version(),
        "icon": assets.url("img/icon.svg"),
        "languages": settings.LANGUAGES,
        "presets": presets(),
        "familiesDeck": next(deck.id for deck in starters.offered() if deck.kind == "families"),
        "uploads": settings.CONFIG.uploads,
        "guestsCanCreate": settings.GOFISH_POLICY.guests_can_create,
        "listedRooms": settings.GOFISH_POLICY.listed_rooms,
        "chat": settings.GOFISH_POLICY.chat,
        "door": context.get("door"),
        **_visitor(context),
    }
    return json_script(msgspec.to_builtins(site), "site")


def _visitor(context: template.RequestContext) -> dict[str, object]:
    """A big screen is nobody, so it is served even if the database can't say who uses its device."""
    request = context.request
    visitor = vars(request)["visitor"] if context.get("big_screen") else visitors.of(request)
    visitor.wants_cookie = True
    held = [visitor.login and visitor.login.id, *sorted(hold.id for hold in visitor.holds)]
    return {
        "device": visitor.device,
        "people": [doors.describe(visitor, person) for person in visitor.people],
        "holds": crc32(repr(held).encode()) if visitor.checked else None,
    }


@register.simple_tag
def presets() -> dict[Preset, dict[str, object]]:
    return {
        name: {"title": gettext(title), "about": gettext(about), "rules": PRESETS[name]}
        for name, (title, about) in _PRESET_WORDS.items()
    }


@register.filter
def rules_name(rules: Preset | Rules) -> str:
    return gettext("House rules") if isinstance(rules, Rules) else gettext(_PRESET_WORDS[rules][0])
