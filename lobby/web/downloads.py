"""Answers with a file to save. A route takes a spreadsheet's format as `<sheet:format>`, which is csv or xlsx."""

from collections.abc import Sequence

from django.http import HttpResponse
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from lobby.spreadsheet import WRITERS, Format, Rows

CONTENT_TYPES: dict[Format, str] = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class _FormatConverter(StringConverter):
    regex = "|".join(WRITERS)


register_converter(_FormatConverter, "sheet")


def spreadsheet(name: str, format: Format, headings: Sequence[str], rows: Rows) -> HttpResponse:
    """`name` is any text, and is made into the file's name."""
    return attachment(name, format, WRITERS[format](headings, rows))


def attachment(name: str, format: Format, content: bytes) -> HttpResponse:
    """For a file that is already written."""
    return file(name, format, CONTENT_TYPES[format], content)


def file(name: str, extension: str, content_type: str, content: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(f'gofish {name}', allow_unicode=True)}.{extension}")
    headers = {"Content-Disposition": disposition, "X-Robots-Tag": "noindex"}
    response = HttpResponse(content, content_type, headers=headers)
    add_never_cache_headers(response)
    return response
