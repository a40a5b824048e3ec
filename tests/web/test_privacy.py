from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps

from lobby.classes import roster
from lobby.web import privacy
from tests.people.in_process import words

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_page_accounts_for_every_model(client):
    """If this fails for a new model, say what it stores in templates/privacy.html and docs/privacy.md."""
    listed = " ".join([*privacy.SECTIONS.values(), privacy.IMPERSONAL]).split()
    assert sorted(listed) == sorted(model.__name__ for model in apps.get_models())
    page = client.get("/privacy").text
    assert [section for section in privacy.SECTIONS if f'<section id="{section}"' not in page] == []


def test_the_logs_that_it_calls_empty_are_off(settings):
    assert (settings.AXES_DISABLE_ACCESS_LOG, getattr(settings, "AXES_ENABLE_ACCESS_FAILURE_LOG", False)) == (
        True,
        False,
    )


def test_it_follows_the_settings_and_the_constants(client, settings, monkeypatch):
    usual = ["can type messages", "strangers can join", "Anyone can open", "Anyone can make an account", "For ever"]
    usual += ["unused for 18 months", "60 minutes", "hasn't given a contact"]
    school = [
        "can't type messages",
        "No room is listed",
        "Only someone with an account",
        "Only whoever runs",
        "90 days after",
    ]
    school += ["unused for 12 months", "5 minutes", "&lt;b&gt;Mr Gil head@example.org", "takes no new ones", "telnet"]
    before = words(client.get("/privacy"))

    changes = {"contact": "<b>Mr Gil head@example.org", "sign_up": False, "keep_games_days": 90, "uploads": False}
    settings.CONFIG = settings.CONFIG.model_copy(update=changes | {"telnet_address": ("127.0.0.1", 23)})
    restrictions = {"chat": "phrases", "listed_rooms": False, "guests_can_create": False}
    settings.GOFISH_POLICY = replace(settings.GOFISH_POLICY, idle_ms=300_000, **restrictions)
    monkeypatch.setattr(roster, "KEPT_UNUSED", timedelta(days=366))
    after = words(page := client.get("/privacy"))

    assert [[text for text in usual + school if text in each] for each in (before, after)] == [usual, school]
    assert 'href="mailto:head@example.org"' in page.text
    assert "Backups keep what was erased" in after


@pytest.mark.parametrize("path", ["/how-to-play", "/decks", "/classes", "/account/log-in", "/no-such-page"])
def test_a_page_links_to_it(client, path):
    assert 'href="/privacy"' in client.get(path).text
