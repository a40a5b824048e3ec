"""Every code and event of the protocol has text in the client, and all text is translated into every language."""

import gettext
import json
import re
import shutil
import subprocess
import sys
from typing import get_args

import pytest
from django.conf import settings

from game.bots import Level
from game.engine import Ending
from lobby.protocol import events, refusals
from lobby.protocol.settings import AVATARS, PHRASES
from tests.support.server import PATIENCE_SECONDS, ROOT, environment
from tests.support.tools import require

TRANSLATED = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
CATALOGUES = [f"lobby/locale/{code}/LC_MESSAGES/{domain}" for code in TRANSLATED for domain in ("django", "djangojs")]
PLACEHOLDER = re.compile(r"\{\w+\}|%\(\w+\)s")
LIST_THE_TABLES = """
globalThis.django = { gettext: (text) => text };
const paths = ["./shared/error-text.js", "./narration/event-text.js", "./people/animals.js"];
const modules = await Promise.all(paths.map((path) => import(path)));
const tables = modules.flatMap(Object.entries).map(([name, table]) => [name, Object.keys(table)]);
console.log(JSON.stringify(Object.fromEntries(tables)));
"""
VOCABULARIES = {
    "REFUSALS": get_args(refusals.Code),
    "CLOSE_REASONS": [str(code.value) for code in refusals.Close],
    "EVENT_TEXT": [event.__struct_config__.tag for event in get_args(events.Event)],
    "EXIT_REASONS": [*get_args(events.Departure), *get_args(events.Closure), "unknown"],
    "ENDINGS": get_args(Ending),
    "PHRASES": PHRASES,
    "AVATARS": AVATARS,
    "LEVELS": get_args(Level),
}


def output(*command, **options):
    run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False, **options)
    assert run.returncode == 0, run.stderr
    return run.stdout


def compiled(path):
    with path.open("rb") as file:
        return {key: words for key, words in gettext.GNUTranslations(file)._catalog.items() if key}


@pytest.fixture(scope="module")
def tables():
    folder = ROOT / "lobby/static/lobby/js"
    return json.loads(output(require("node"), "--input-type=module", "--eval", LIST_THE_TABLES, cwd=folder))


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    """A copy of the sources, with its catalogues made afresh."""
    require("xgettext")
    copy = tmp_path_factory.mktemp("translations")
    for folder in ("gofish_site", "lobby", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.mo", "__pycache__"))
    output(sys.executable, ROOT / "manage.py", "translations", cwd=copy, env=environment(data_dir=copy / ".data"))
    return copy


@pytest.mark.parametrize("table", VOCABULARIES)
def test_every_value_of_the_protocol_has_words(tables, table):
    assert sorted(tables[table]) == sorted(VOCABULARIES[table])


@pytest.mark.parametrize("catalogue", CATALOGUES)
def test_every_phrase_is_translated_and_the_compiled_catalogue_is_current(refreshed, catalogue):
    advice = "run `manage.py translations`, translate what is new, and run it again"
    assert output("msgattrib", "--untranslated", refreshed / f"{catalogue}.po") == "", advice
    assert output("msgattrib", "--only-fuzzy", refreshed / f"{catalogue}.po") == "", advice
    assert compiled(ROOT / f"{catalogue}.mo") == compiled(refreshed / f"{catalogue}.mo"), advice


@pytest.mark.parametrize("catalogue", CATALOGUES)
def test_translations_keep_their_placeholders(catalogue):
    pairs = re.findall(r'^msgid (".*")\nmsgid_plural (".*")$', (ROOT / f"{catalogue}.po").read_text(), re.MULTILINE)
    plurals = {(json.loads(one), 1): json.loads(many) for one, many in pairs}
    for key, words in compiled(ROOT / f"{catalogue}.mo").items():
        english = key if isinstance(key, str) else plurals.get(key, key[0])
        assert set(PLACEHOLDER.findall(words)) == set(PLACEHOLDER.findall(english)), english
