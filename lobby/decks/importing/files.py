"""Turns a file into a grid, whether it is text in some encoding or an xlsx workbook. Its name is never trusted."""

import json
import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from threading import BoundedSemaphore
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import chardet
import msgspec
from msgspec.structs import replace

from lobby.decks.importing import delimited
from lobby.decks.importing.grid import MAX_CHARACTERS, MAX_ROWS, Choices, Grid, Note, Row, Unreadable

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252 (é ñ ü)",
    "cp1250": "Windows-1250 (č ł ő)",
    "cp1257": "Windows-1257 (ā ė ņ)",
    "cp1254": "Windows-1254 (ğ ı ş)",
    "cp1258": "Windows-1258 (ơ ư đ)",
    "cp1251": "Windows-1251 (б ж я)",
    "cp1253": "Windows-1253 (α β γ)",
    "cp1255": "Windows-1255 (עברית)",
    "cp1256": "Windows-1256 (عربي)",
    "cp874": "Windows-874 (ไทย)",
    "cp932": "Shift JIS (日本語)",
    "gb18030": "GB 18030 (简体)",
    "big5hkscs": "Big5 (繁體)",
    "cp949": "EUC-KR (한국어)",
    "mac-roman": "Mac OS Roman",
}
"""Those that spreadsheets save text in, each with its label."""
_DETECTED = [*(ENCODINGS.keys() - {"mac-roman", "cp1258"}), "utf-8-sig"]
"""A short list is little evidence, so the two that are rare, and easily confused with Windows-1252, must be chosen."""
_SIGNS_OF_SUMS = re.compile(rb"(?:(?<=[\dxy])|(?<=\d ))[\xb0\xb2\xb3\xd7\xf7](?![\x80-\xff])")
"""Windows-1252's times, division, degree and powers. Among no words, the detector would take them for letters."""
MAX_EXPANSION_BYTES = 5 * 1024 * 1024
"""How much larger than its file a workbook may be once unpacked. Its pictures add nothing to this."""
WORKBOOK_SECONDS = 10
_workbooks = BoundedSemaphore(2)


class _SheetRow(msgspec.Struct):
    number: int
    cells: list[str]
    bold: bool
    dates: list[str]
    errors: list[str]
    unsolved: list[str]


class _Sheet(msgspec.Struct):
    names: tuple[str, ...]
    name: str
    rows: list[_SheetRow]
    whole: bool


def open_file(data: bytes, given: Choices) -> Grid:
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, replace(given, encoding=None))
    return _text(data, replace(given, sheet=None))


def _text(data: bytes, given: Choices) -> Grid:
    if len(data) > 4 * MAX_CHARACTERS:
        raise Unreadable("too_large")
    if data.startswith((b"%PDF", b"{\\rtf")) or not (encoding := given.encoding or _detected_encoding(data)):
        raise Unreadable("not_a_list")
    try:
        decoded = data.decode(encoding)
    except UnicodeDecodeError as error:
        lines = data[: error.start].decode(encoding, "replace").split("\n")
        raise Unreadable("bad_encoding", len(lines), lines[-1]) from None
    # Every encoding on offer reads ASCII alike, but for UTF-16 and UTF-32.
    in_question = given.encoding or not data.isascii() or b"\0" in data
    grid = delimited.read(decoded, replace(given, encoding=encoding if in_question else None))
    uncertain = in_question and not given.encoding and not encoding.startswith("utf")
    return grid._replace(notes=(Note("encoding", None, ENCODINGS[encoding]),)) if uncertain else grid


def _detected_encoding(data: bytes) -> str | None:
    """None if it isn't text."""
    words = _SIGNS_OF_SUMS.sub(b"", data)
    found = chardet.detect(words, max_bytes=len(words) + 1, include_encodings=_DETECTED, compat_names=False)["encoding"]
    return found and found.removesuffix("-sig")


def _workbook(data: bytes, given: Choices) -> Grid:
    _check_archive(data)
    sheet = _sheet(data, given.sheet)
    if sheet.name not in sheet.names:
        raise Unreadable("no_such_sheet", word=sheet.name)
    if not sheet.whole:
        raise Unreadable("too_large")
    if len(sheet.rows) > MAX_ROWS:
        raise Unreadable("too_many_rows", sheet.rows[-1].number, " ".join(sheet.rows[-1].cells))
    notes = [Note("sheet", None, name) for name in sheet.names if name != sheet.name]
    for row in sheet.rows:
        if row.unsolved:
            raise Unreadable("unsolved_formula", row.number, row.unsolved[0])
        notes += [Note("date", row.number, cell) for cell in row.dates]
        notes += [Note("formula", row.number, cell) for cell in row.errors]
    rows = [Row(row.number, row.cells, row.bold) for row in sheet.rows]
    choices = replace(given, sheet=sheet.name if len(sheet.names) > 1 else None, entry_separator=None)
    return delimited.split_a_lone_column(Grid(rows, choices, tuple(notes), sheets=sheet.names))


def _check_archive(data: bytes) -> None:
    try:
        parts = ZipFile(BytesIO(data)).infolist()
    except (BadZipFile, NotImplementedError, ValueError):
        raise Unreadable("bad_workbook") from None
    if not any(part.filename.startswith("xl/") for part in parts):
        raise Unreadable("not_a_list")
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):  # Others can expand far more.
        raise Unreadable("bad_workbook")
    if sum(part.file_size for part in parts) > len(data) + MAX_EXPANSION_BYTES:
        raise Unreadable("too_large")


def _sheet(data: bytes, name: str | None) -> _Sheet:
    request = {"sheet": name and name[:100], "max_rows": MAX_ROWS, "max_characters": MAX_CHARACTERS}
    command = [sys.executable, "-P", str(Path(__file__).with_name("xlsx_process.py")), json.dumps(request)]
    if not _workbooks.acquire(timeout=WORKBOOK_SECONDS):
        raise Unreadable("busy")
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS, check=True)
        return msgspec.json.decode(done.stdout, type=_Sheet)
    except subprocess.TimeoutExpired:
        raise Unreadable("too_large") from None
    except (subprocess.CalledProcessError, msgspec.DecodeError):
        raise Unreadable("bad_workbook") from None
    finally:
        _workbooks.release()
