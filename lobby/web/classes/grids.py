"""Draws the cells of a grid of progress. There can be 40,000, which is too many for a template's loop."""

from collections.abc import Iterable
from functools import lru_cache

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, gettext_noop

from lobby.classes.history import History, Level

LEVELS: dict[Level, tuple[str, str]] = {
    "known": ("★", gettext_noop("Right in the last two games")),
    "learning": ("✓", gettext_noop("Right in the last game")),
    "missed": ("✗", gettext_noop("Missed in the last game")),
    "unseen": ("·", gettext_noop("Not asked")),
}
"""Each has a sign as well as a colour."""


def legend() -> list[tuple[Level, str, str]]:
    return [(level, sign, gettext(words)) for level, (sign, words) in LEVELS.items()]


def cells(histories: Iterable[History]) -> SafeString:
    language = get_language()
    return mark_safe("".join(_cell(each.level, each.right, each.asked, language) for each in histories))


@lru_cache(4096)
def _cell(level: Level, right: int, asked: int, language: str) -> str:
    """The language is only for the cache's key."""
    sign, words = LEVELS[level]
    label = gettext(words)
    if asked:
        label += ". " + gettext("%(right)d of %(asked)d right") % {"right": right, "asked": asked}
    return format_html('<td class="level-{}"><span role="img" title="{}">{}</span></td>', level, label, sign)
