"""Searches everything that is stored."""

import base64
import json
import re
import subprocess
import zlib
from contextlib import suppress
from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import connection


def tables_with(text):
    """In any letter case, and however it is encoded there."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            values = [value for row in cursor.fetchall() for value in row]
            if table == Session._meta.db_table:
                values += [session.get_decoded() for session in Session.objects.all()]
            if any(text.casefold() in each.casefold() for value in values for each in _readings(str(value))):
                found.add(table)
    return found


def files_with(text):
    """SQLite's, with their free pages."""
    database = Path(connection.settings_dict["NAME"])
    return [path.name for path in database.parent.glob(f"{database.name}*") if text.encode() in _read(path)]


def _read(path):
    """By another process, since closing a file drops all this one's locks on it."""
    return subprocess.run(["cat", path], capture_output=True, check=True).stdout


def _readings(value):
    """As it is, as JSON on each line, and with a snapshot's compressed history opened."""
    yield value
    for line in value.splitlines():
        with suppress(ValueError):
            yield json.dumps(json.loads(line), ensure_ascii=False)
    for encoded in re.findall(r'"([A-Za-z0-9+/]{16,}={0,2})"', value):
        with suppress(ValueError, zlib.error):
            yield from _readings(zlib.decompress(base64.b64decode(encoded)).decode())
