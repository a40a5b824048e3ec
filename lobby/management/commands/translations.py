"""`manage.py translations`, at the root of a checkout: bring every catalogue up to date, and list what it lacks."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.commands import makemessages
from django.utils.translation import to_locale

LOCALE = Path("lobby", "locale")
NOT_FOR_PLAYERS = ["node_modules", "dist", "tests", "docs", "admin", "built", "vendor"]
_CALL = re.compile(r'\b_\(\s*"[^"]+"|\bngettext\(\s*"[^"]+",\s*"[^"]+"')
_PHRASE = re.compile(r'^msgid (".+")$', re.MULTILINE)


class _Source(makemessages.BuildFile):
    """xgettext loses its place in JSX, and says nothing. So it is given a script's calls alone."""

    is_templatized = True

    def preprocess(self) -> None:
        calls = _CALL.findall(Path(self.path).read_text())
        Path(self.work_path).write_text("".join(f"{call});\n" for call in calls))


class _Extract(makemessages.Command):
    # A guessed translation would be marked fuzzy and silently left out. An empty one is plain to see.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def find_files(self, root: str) -> Any:
        """The templates are outside the app, so Django wouldn't know whose catalogue their words belong in."""
        self.default_locale_path = str(LOCALE.resolve())
        return super().find_files(root)


class _ExtractFromScripts(_Extract):
    build_file_class = _Source


class Command(BaseCommand):
    help = "Collects the pages' words into lobby/locale for each language, compiles them, and lists what is missing."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not LOCALE.is_dir():
            raise CommandError("Run this at the root of a checkout.")
        locales = [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        shared = {"locale": locales, "verbosity": 0}
        tidy = {"no_location": True, "no_obsolete": True, "no_wrap": True}
        options = {"ignore_patterns": NOT_FOR_PLAYERS, **shared, **tidy}
        call_command(_Extract(), domain="django", **options)
        call_command(_ExtractFromScripts(), domain="djangojs", extensions=["js,jsx"], **options)
        call_command("compilemessages", ignore_patterns=[".*", *NOT_FOR_PLAYERS], **shared)
        for catalogue in sorted(LOCALE.glob("*/*/*.po")):
            for phrase in _missing_from(catalogue):
                self.stdout.write(f"{catalogue}: {phrase}")


def _missing_from(catalogue: Path) -> Iterator[str]:
    """A phrase that gains or loses a plural is marked fuzzy, and its translation isn't used until the mark is gone."""
    for which, note in (("--untranslated", ""), ("--only-fuzzy", " (fuzzy)")):
        listing = ["msgattrib", which, "--no-wrap", str(catalogue)]
        listed = subprocess.run(listing, capture_output=True, encoding="utf-8", check=True).stdout
        yield from (phrase + note for phrase in _PHRASE.findall(listed))
