"""`{% load pages %}`: versioned static files, and words for the protocol's values."""

import msgspec
from django import template
from django.utils.html import json_script
from django.utils.translation import gettext

from game.rules import PRESETS, Preset, Rules
from lobby.web import assets

register = template.Library()
register.simple_tag(assets.url, name="asset")
register.simple_tag(assets.version, name="asset_version")


@register.simple_tag
def presets_script() -> str:
    """Each preset's options, so that the settings dialog can show them before it sends anything."""
    return json_script(msgspec.to_builtins(PRESETS), "presets")


@register.filter
def rules_name(rules: Preset | Rules) -> str:
    names = {
        "standard": gettext("Standard"),
        "classic": gettext("Classic"),
        "little": gettext("Little ones"),
        "families": gettext("Happy Families"),
    }
    return gettext("House rules") if isinstance(rules, Rules) else names[rules]


@register.filter
def split(words: str) -> list[str]:
    return words.split()
