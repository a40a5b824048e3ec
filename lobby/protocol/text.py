"""Cleans what people type: nicknames, chat, words and room codes."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex


class Length(NamedTuple):
    """Bytes are limited too: a character can take dozens, and a room's whole history must fit in one frame."""

    characters: int
    bytes: int

    def allows(self, text: str) -> bool:
        return len(text.encode()) <= self.bytes and len(characters(text)) <= self.characters


NICKNAME_LENGTH = Length(20, 200)
CHAT_LENGTH = Length(200, 2000)
LONGEST_TYPED = 2000
"""Code points. Cleaning takes time on the worker, so anything longer is refused unread."""
LONGEST_CODE = 100
MOST_MARKS = 6
"""Combining marks on one letter: Burmese and Tibetan stack five."""
MOST_ACCENTS = 3
"""Of those, the ones that belong to no script, which are piled up to make "Zalgo" text."""
LONGEST_CHARACTER = 16
"""Code points in one visible character: the longest emoji has ten."""
MOST_PASSES = 8
"""Of cleaning. Text that still changes after so many was built to, and none of it is kept."""

CHARACTER = regex.compile(r"\p{Regional_Indicator}{2}(?=\p{Regional_Indicator})|\X")
"""Use this in place of `\\X`, which takes quadratic time on a row of flags: at each, it counts all those before."""

_EMOJI = r"\p{Extended_Pictographic}[\ufe0e\ufe0f\p{Emoji_Modifier}]?"
_JOINING_LETTER = r"[[\p{L}\p{M}]--[\p{Latin}\p{Greek}\p{Cyrillic}\p{Default_Ignorable_Code_Point}]]"
_INVISIBLE = regex.compile(
    # Invisible characters are kept only where they shape their neighbours.
    r"(?P<kept>"
    r"\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f"  # the flags of England, Scotland and Wales
    rf"|{_EMOJI}(?:\u200d{_EMOJI})*"  # emoji
    r"|[0-9#*]\ufe0f\u20e3"  # keycaps
    r"|\p{Han}[\ufe00-\ufe02\U000e0100-\U000e01ef]"  # the variants that Japanese names use
    r"|[\p{Mongolian}--\p{Default_Ignorable_Code_Point}][\u180b-\u180f]"
    rf"|(?<={_JOINING_LETTER})[\u200c\u200d](?={_JOINING_LETTER})"  # Persian and the Indic scripts
    r")|[[\p{Cc}\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}"
    r"\u2800\ufffc\U00013441\U00013442\U0001d159]--\s]",  # symbols that are drawn as a blank
    regex.VERSION1,
)
_STRAY_MARKS = regex.compile(
    r"(?<=^|\s)[\p{M}\p{Default_Ignorable_Code_Point}]+"  # with no character to be drawn on
    rf"|(?<=\p{{M}}{{{MOST_MARKS}}})\p{{M}}+|(?<=\p{{Inherited}}{{{MOST_ACCENTS}}})\p{{Inherited}}+"
)
_CODE_SEPARATOR = regex.compile(r"[\s\p{Pd}\p{Cf}ーـ]")
"""The last two are what a Japanese and an Arabic keyboard give for a dash."""
_DIGIT = re.compile(r"\d")


def clean(text: str) -> str:
    """One line of visible characters, with emoji and every script whole. Cleaning it again changes nothing."""
    for _ in range(MOST_PASSES):  # Taking a character out gives others new neighbours, and the rules depend on those.
        before, text = text, _clean_once(text)
        if text == before:
            return text
    return ""


def _clean_once(text: str) -> str:
    # Cut first, since normalising a pile of marks takes quadratic time.
    visible = "".join(map(_cut, characters(_INVISIBLE.sub(r"\g<kept>", text))))
    return " ".join(_STRAY_MARKS.sub("", unicodedata.normalize("NFC", visible)).split())


def _cut(character: str) -> str:
    """To well under the limit. What is left may join the next character, which the next pass must not cut off too."""
    return character if len(character) <= LONGEST_CHARACTER else character[: LONGEST_CHARACTER // 2]


def characters(text: str) -> list[str]:
    """As a reader counts them: a family emoji is one."""
    return CHARACTER.findall(text)


def clean_nickname(text: str, suffix: str = "") -> str:
    """The cleaned name and then the suffix. The name is shortened until both fit."""
    kept = characters(clean(text[:LONGEST_TYPED]))[: NICKNAME_LENGTH.characters]
    while not NICKNAME_LENGTH.allows(name := clean("".join(kept)) + suffix):
        kept.pop()
    return name


@lru_cache(8192)  # Each entrant to a tournament is compared with all the others.
def folded(name: str) -> str:
    """A key for comparing names, equal for those that differ only in case, width or invisible characters."""
    return regex.sub(r"\p{Default_Ignorable_Code_Point}", "", unicodedata.normalize("NFKC", name).casefold())


def read_code(typed: str) -> str:
    return _CODE_SEPARATOR.sub("", in_plain_characters(typed[:LONGEST_CODE])).lower()


def in_plain_characters(typed: str) -> str:
    """Without an input method's wide letters, and with any script's digits as 0 to 9."""
    return _DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0])), unicodedata.normalize("NFKC", typed))
