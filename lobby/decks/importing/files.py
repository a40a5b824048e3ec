"""Turns a file into rows, whether it is text in some encoding or a workbook. Its name is never trusted."""

import pickle
import re
from contextlib import suppress
from typing import get_args

import chardet

from lobby.decks import child_process
from lobby.decks.importing import delimited
from lobby.decks.importing.grid import MAX_CHARACTERS, MAX_ROWS, CodePage, Decisions, Encoding, Row, Unreadable
from lobby.decks.media import deck_files

_DETECTED = set(get_args(Encoding)) - {"mac-roman", "cp1258"}
"""Those two are rare, and in a short list easily taken for Windows-1252."""
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|....ftyp(?:hei|hev|mif1|msf1|avif)", re.DOTALL)


def read(data: bytes, decisions: Decisions) -> list[Row]:
    if _PICTURE.match(data):
        raise Unreadable("picture")
    if deck_files.is_one(data):
        raise Unreadable("deck_file")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):  # The second is xls.
        rows = _sheet(data, decisions)
        if any(row.cells[1:] or row.marked for row in rows):
            return rows
        lone = {row.number: row.text.replace("\n", " ") for row in rows}  # Each cell may be "dog - perro".
        texts = (lone.get(number, "") for number in range(1, max(lone, default=0) + 1))
        return delimited.read("\n".join(texts), decisions)
    if len(data) > 4 * MAX_CHARACTERS:
        raise Unreadable("too_large")
    encoding = _encoding(data, decisions)
    try:
        return delimited.read(data.decode(encoding), decisions)
    except UnicodeDecodeError as error:
        lines = data[: error.start].decode(encoding, "replace").split("\n")
        raise Unreadable("bad_encoding", len(lines), lines[-1]) from None


def _encoding(data: bytes, decisions: Decisions) -> str:
    """A short list is little evidence of its code page, so the user is shown how the likeliest would spell it."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_DETECTED, compat_names=False)["encoding"]
    if data.startswith(b"{\\rtf") or not (found := found or decisions.given.encoding):
        raise Unreadable("not_a_list")
    spellings: dict[str, str] = {}
    for each in (found, *get_args(CodePage)) if found in get_args(CodePage) or decisions.given.encoding else ():
        with suppress(UnicodeDecodeError):
            words = dict.fromkeys(word for word in re.split(r"[\s,;\"]+", data.decode(each)) if not word.isascii())
            spellings.setdefault(", ".join(list(words)[:8]), each)
    previews = {each: words for words, each in spellings.items()}
    return decisions.choose("encoding", list(previews)[:4] or [found], previews)


def _sheet(data: bytes, decisions: Decisions) -> list[Row]:
    try:
        output = child_process.run("lobby.decks.importing.workbook", pickle.dumps((data, decisions.given.sheet)))
    except child_process.Failed as failure:
        raise Unreadable("too_large" if isinstance(failure, child_process.OverLimit) else "not_a_list") from None
    names, lines = pickle.loads(output)
    if names and (name := decisions.choose("sheet", names, {name: name for name in names})) not in names:
        raise Unreadable("no_such_sheet", word=name)
    decisions.notes += dict.fromkeys(note for _, notes in lines for note in notes)
    if unsolved := next((note for note in decisions.notes if note.code == "unsolved_formula"), None):
        raise Unreadable(*unsolved)  # type: ignore[arg-type]
    if len(lines) > MAX_ROWS or sum(len(row.text) for row, _ in lines) > MAX_CHARACTERS:
        raise Unreadable("too_large")
    return [row for row, _ in lines if row.filled]
