"""Reads a paste for a room's `words` setting, which has one word for each rank and no way to correct a guess."""

from lobby.protocol.word_lists import delimited, layout
from lobby.protocol.word_lists.table import Choices, Unreadable

MAX_ROWS = 40
"""This runs on the worker. It is enough for 13 words under a title, with some cells of several lines."""


def read(pasted: str) -> list[str]:
    """Empty if the paste is far too long."""
    try:
        table = delimited.read(pasted, Choices(), MAX_ROWS)
        # "alto, alta" and "a / an" may be one word's forms. Whole, they lose nothing.
        typed_commas = table.choices.separator == "comma" and pasted.count(", ") >= max(pasted.count(","), 1)
        if (typed_commas or table.choices.separator == "slash") and table.choices.entry_separator == "line":
            table = delimited.read(pasted, Choices(separator="none"), MAX_ROWS)
        return [next(filter(None, entry)) for entry in layout.read(table).entries]
    except Unreadable:
        return []
