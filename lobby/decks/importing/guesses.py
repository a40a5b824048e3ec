"""The decisions made in reading a list, as controls and questions for the user, and the user's own choices."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from lobby.decks.importing.grid import Choices, Decisions, Unreadable
from lobby.decks.importing.wording import shortened

_LABELS = {
    "sheet": gettext_noop("Sheet"),
    "encoding": gettext_noop("Encoding"),
    "entry_separator": gettext_noop("Between entries"),
    "separator": gettext_noop("Between an entry's sides"),
    "formatting": gettext_noop("HTML and other formatting"),
    "first_row": gettext_noop("The list begins at"),
    "columns": gettext_noop("Columns to use"),
    "numbering": gettext_noop("Numbers or bullets before the words"),
}
_QUESTIONS = {
    "sheet": gettext_noop("Which sheet has the list?"),
    "encoding": gettext_noop("Which of these is spelt right?"),
    "entry_separator": gettext_noop("Which of these is the first entry?"),
    "first_row": gettext_noop("Is “%(word)s” a heading?"),
    "columns": gettext_noop("Which columns go on the cards?"),
}


def of(decisions: Decisions) -> Iterator[dict[str, Any]]:
    for name, (chosen, previews) in decisions.made.items():
        if len(previews) > 1:
            options = [_option(value, previews) for value in previews]
            control = {"value": _typed(chosen), "multiple": isinstance(chosen, tuple), "options": options}
            yield {"name": name, "label": _(_LABELS[name]), **control}


def questions(decisions: Decisions) -> Iterator[dict[str, Any]]:
    for name, candidates in decisions.doubts.items():
        previews, word = decisions.made[name][1], ""
        if name == "first_row":
            word, previews = previews[min(candidates)], {min(candidates): _("No"), max(candidates): _("Yes")}
        text = _(_QUESTIONS[name]) % {"word": shortened(word)} if name in _QUESTIONS else _("Which of these is right?")
        yield {"name": name, "text": text, "options": [_option(value, previews) for value in candidates]}


def _option(value: Any, previews: Mapping[Any, str]) -> dict[str, str]:
    parts = value if isinstance(value, tuple) else (value,)
    return {"value": _typed(value), "label": " + ".join(shortened(previews[part]) for part in parts)}


def _typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def overrides(fields: Mapping[str, object]) -> Choices:
    """From a form's fields or a command's options. One that is missing or empty is left to be guessed."""
    given: dict[str, object] = {}
    for name in _LABELS:
        if typed := str(fields.get(name) or ""):
            value = typed.strip().lower().replace("windows-", "cp")
            parts = [*dict.fromkeys(value.replace(",", " ").split())]
            special = {"sheet": typed, "columns": parts, "entry_separator": value.replace("-", "_")}
            given[name] = special.get(name, value)
            try:
                msgspec.convert(given, Choices, strict=False)
            except msgspec.ValidationError:
                raise Unreadable("bad_choice", word=f"{name}: {typed}") from None
    return msgspec.convert(given, Choices, strict=False)
