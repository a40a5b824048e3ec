"""Every code and event has text in the client, and every translation is sound. A missing one falls back to English."""

import gettext
import json
import re
import shutil
import subprocess
import sys
from typing import get_args

import pytest
from django.conf import settings
from django.utils.translation import to_locale

from game.bots import Level
from game.engine import Ending
from lobby.core import given_names
from lobby.protocol import events, refusals
from lobby.protocol.settings import AVATARS, PHRASES
from tests.browser import pseudo_language, tour
from tests.support.server import PATIENCE_SECONDS, ROOT, FixedDealServer, environment
from tests.support.tools import require

TRANSLATED = [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
CATALOGUES = [f"lobby/locale/{code}/LC_MESSAGES/{domain}" for code in TRANSLATED for domain in ("django", "djangojs")]
PLACEHOLDER = re.compile(r"\{(\w+)(?::\w+)?\}|%\((\w+)\)[sd]|(</?\w+)")
NEW_PHRASE = "No translation has this yet."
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
    """A copy of the sources with new phrases in it, and what `manage.py translations` printed there."""
    require("xgettext")
    copy = tmp_path_factory.mktemp("translations")
    for folder in ("gofish_site", "lobby", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.mo", "__pycache__"))
    (copy / "templates/404.html").write_text(f'{{% load i18n %}}{{% translate "{NEW_PHRASE}" %}}<p>Never marked')
    (copy / "lobby/static/lobby/js/more.js").write_text('ngettext("{count} new", "{count} new", 2);')
    with (copy / "lobby/locale/es/LC_MESSAGES/djangojs.po").open("a") as catalogue:
        catalogue.write('\nmsgid "{count} new"\nmsgstr "{count} nuevos"\n')
    shutil.copy(ROOT / "manage.py", copy)
    return copy, output(sys.executable, "manage.py", "translations", cwd=copy, env=environment(data_dir=copy / ".data"))


@pytest.mark.parametrize("table", VOCABULARIES)
def test_every_value_of_the_protocol_has_words(tables, table):
    assert sorted(tables[table]) == sorted(VOCABULARIES[table])


def placeholders(phrase):
    return {"".join(groups) for groups in PLACEHOLDER.findall(phrase)}


def test_a_new_phrase_is_listed_as_missing_in_every_language(refreshed):
    _, listed = refreshed
    for locale in TRANSLATED:
        assert f'lobby/locale/{locale}/LC_MESSAGES/django.po: "{NEW_PHRASE}"' in listed.splitlines()
    assert 'lobby/locale/es/LC_MESSAGES/djangojs.po: "{count} new" (fuzzy)' in listed.splitlines(), "it gained a plural"


@pytest.mark.parametrize("catalogue", CATALOGUES)
def test_the_compiled_catalogue_is_current(catalogue, tmp_path):
    output(require("msgfmt"), "--check-format", "--output-file", tmp_path / "fresh.mo", ROOT / f"{catalogue}.po")
    assert compiled(ROOT / f"{catalogue}.mo") == compiled(tmp_path / "fresh.mo"), "run `manage.py translations`"


@pytest.mark.parametrize("catalogue", CATALOGUES)
def test_translations_keep_their_placeholders_and_tags(catalogue):
    """A plural form may put its number in words, as Arabic's dual does."""
    pairs = re.findall(r'^msgid (".*")\nmsgid_plural (".*")$', (ROOT / f"{catalogue}.po").read_text(), re.MULTILINE)
    plurals = {json.loads(one): json.loads(many) for one, many in pairs}
    for key, words in compiled(ROOT / f"{catalogue}.mo").items():
        wanted = placeholders(key if isinstance(key, str) else plurals[key[0]])
        number = {"count", "days", "hours", "minutes", "months", "size"} if isinstance(key, tuple) else set()
        for form in words.split("|"):
            assert wanted - number <= placeholders(form) <= wanted, key


@pytest.mark.parametrize("locale", TRANSLATED)
def test_a_sentence_asks_only_for_forms_that_some_name_has(locale):
    translations = " ".join(compiled(ROOT / f"lobby/locale/{locale}/LC_MESSAGES/djangojs.mo").values())
    assert set(re.findall(r"\{\w+:(\w+)\}", translations)) == set(re.findall(r"\|(\w+)=", translations))


@pytest.mark.parametrize("locale", TRANSLATED)
def test_an_animal_has_the_same_name_on_its_button_as_the_server_gives(locale):
    catalogue = compiled(ROOT / f"lobby/locale/{locale}/LC_MESSAGES/djangojs.mo")
    assert [catalogue[avatar.title()] for avatar in AVATARS] == [given_names.animal(each, locale) for each in AVATARS]


async def test_in_a_pseudo_language_no_screen_has_english_or_overflows(refreshed, arrive, tmp_path):
    copy, _ = refreshed
    pseudo_language.install(copy)
    server = FixedDealServer(tmp_path)
    server.source = copy
    with server:
        person = await arrive(server.url, locale=pseudo_language.CODE, viewport={"width": 320, "height": 568})
        faults = {screen: await pseudo_language.faults(person.page) async for screen in tour.every_screen(person)}
    assert faults.pop("not found") == ["untranslated: Never marked"]
    assert {screen: found for screen, found in faults.items() if found} == {}
