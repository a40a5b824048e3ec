"""Suggests an emoji for each word that has one, from the `emoji` library's names and the words in words.toml.

A wrong picture teaches a wrong word, so only a whole name matches, with its accents, and a doubt means no suggestion.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import regex

from lobby.protocol.decks import CELL_LENGTH, Words

_GENDER = regex.compile(r"\((?:[mfn]|pl|[mfn]\.? ?pl)\.?\)$")


class _Lists(msgspec.Struct):
    offered: str
    articles: dict[str, str]
    ambiguous: dict[str, str]
    columns: list[str]
    everyday: dict[str, str]


class _Meaning(NamedTuple):
    emoji: str
    certain: bool


def for_entry(words: Words, languages: Sequence[str]) -> list[str]:
    """An emoji or "" for each cell. Two sides mean one thing, so they get the same, and neither may contradict it."""
    meanings = [_meaning(word, languages[side if len(words) == 2 else 0]) for side, word in enumerate(words)]
    if len(words) != 2:
        return [meaning.emoji if meaning and meaning.certain else "" for meaning in meanings]
    first, second = meanings
    if first and second and first.emoji == second.emoji:
        return [first.emoji] * 2
    certain = [meaning.emoji for meaning in meanings if meaning and meaning.certain]
    return [certain[0] if len(certain) == 1 else ""] * 2


def _meaning(cell: str, tag: str) -> _Meaning | None:
    import emoji  # Its names take megabytes, which a server that suggests nothing needn't hold.

    if (language := tag.partition("-")[0]) not in emoji.LANGUAGES:
        return None
    if not CELL_LENGTH.allows(cell):
        return None
    word = _GENDER.sub("", _plain(cell)).strip()
    articles = _lists().articles.get(language)
    noun = regex.sub(f"^(?:{articles})", "", word) if articles else word
    # Elsewhere a last "s" too often makes another word, as "fils" is beside "fil".
    singular = noun.removesuffix("s") if language == "en" else noun
    for name in (word, noun, singular):
        if found := _names(language).get(name):
            return _Meaning(found, name not in _listed(_lists().ambiguous.get(language, "")))
    return None


@cache
def _lists() -> _Lists:
    return msgspec.toml.decode(Path(__file__).with_name("words.toml").read_bytes(), type=_Lists)


@cache
def _names(language: str) -> dict[str, str]:
    import emoji

    emoji.config.load_language(language)
    lists = _lists()
    names = {_plain(emoji.EMOJI_DATA[each].get(language, "").strip(":")): each for each in lists.offered.split()}
    if language in lists.columns:
        for each, row in lists.everyday.items():
            names |= dict.fromkeys(_listed(row.split("|")[lists.columns.index(language)]), each)
    names.pop("", None)
    return names


def _listed(words: str) -> list[str]:
    return [_plain(word) for word in words.split(",")]


def _plain(word: str) -> str:
    spelt = unicodedata.normalize("NFC", word).lower().replace("’", "'").replace("œ", "oe")
    return regex.sub(r"[\s_-]+", " ", spelt).strip()
