import csv
import io
import re
from datetime import UTC, datetime, timedelta

import openpyxl
import pytest
from django.utils import timezone

from lobby.classes import codes, homework
from lobby.models import Homework, Pupil, SavedDeck, SchoolClass
from lobby.protocol import decks
from tests.classes.test_homework import ENGLISH, edit
from tests.people.in_process import words
from tests.support.classes import make_class, record_game, save_deck, set_homework
from tests.support.word_decks import SUMS, WORDS


def rows(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def grid(response, table="grid"):
    """Each row's signs."""
    body = re.search(rf'id="{table}".*?<tbody>(.*?)</tbody>', response.text, re.DOTALL)[1]
    return ["".join(re.findall(r'role="img"[^>]*>(.)', row)) for row in body.split("</tr>")[:-1]]


def terms(**changes):
    return {"flipped": 0, "quiz": "pick", "games": 2, "due_on": timezone.localdate() + timedelta(days=3)} | changes


def revise(browser, page, button):
    fields = {name: re.findall(rf'name="{name}" value="(.*?)"', page.text) for name in ("word", "token")}
    return browser.post(re.search(r'action="(.*?revise)"', page.text)[1], fields | {button: ""})


def test_a_pasted_list_makes_one_class_whose_downloads_and_cards_have_working_codes(reed, settings):
    form = {"name": " 3B ", "pupils": "Name\n1. Ben\n2. =1+1\n3. Ana\n4. ana", "time_zone": "Europe/Madrid"}
    first, again = (reed.post("/classes/new", form) for _ in range(2))
    school_class = SchoolClass.objects.get(name="3B", time_zone="Europe/Madrid")
    page = f"/classes/{school_class.id}"
    assert first.url == again.url == page
    assert "=1+1 Ana (Frog) ana (Owl) Ben" in words(reed.get(page))
    heading, *pupils = rows(reed.get(f"{page}/pupils.csv"))
    assert (heading, [name for name, *_ in pupils]) == (["name", "code", "link"], ["'=1+1", "Ana", "ana", "Ben"])
    for name, code, link in pupils:
        assert (codes.pupil_with(code).name, link) == (name.strip("'"), f"http://testserver/pupil#{code}")
    assert "only the typed codes" in words(reed.get(f"{page}/cards"))
    settings.GOFISH_PUBLIC_URL = "https://fish.example"
    cards = words(reed.get(f"{page}/cards"))
    assert (pupils[0][1] in cards, "go to fish.example and" in cards, "public_url" in cards) == (True, True, False)


@pytest.mark.parametrize(
    ("pupils", "problem"),
    [
        (" ", "at least one name"),
        ("Ana\n" * 201, "would have 201"),
        ("x" * 61, "too long for a name"),
        ("a," * 200 + "\nb" * 200, "list is too long"),
    ],
    ids=["none", "too many", "too long", "too large"],
)
def test_a_refused_list_is_still_in_the_form(reed, pupils, problem):
    response = reed.post("/classes/new", {"name": "3B", "pupils": pupils})
    assert (problem in response.text, pupils in response.text, SchoolClass.objects.count()) == (True, True, 0)


def test_pupils_are_added_renamed_and_given_a_new_code_once(reed):
    school_class, (ana, *_) = make_class()
    page = f"/classes/{school_class.id}"
    added, _ = (reed.post(f"{page}/pupils/new", {"pupils": "Dev", "size": 3}) for _ in range(2))
    assert re.findall(r"Ana|Dev", words(reed.get(added.url))) == ["Dev"]
    reed.post(f"{page}/pupils/{ana.pk}/rename", {"name": "Anna"})
    new_codes = set()
    for _ in range(2):
        reed.post(f"{page}/pupils/{ana.pk}/code", {"old": ana.code})
        new_codes.add(Pupil.objects.get(name="Anna").code)
    assert (len(new_codes - {ana.code}), len(new_codes), Pupil.objects.count()) == (1, 1, 4)


def test_homework_is_set_once_changed_and_deleted_and_its_answers_stay(reed):
    school_class, (ana, ben, _) = make_class()
    page, deck = f"/classes/{school_class.id}", save_deck()
    new = f"{page}/homework/new?deck=https://fish.example/decks/{deck.id}"
    assert "practice, not an exam" in reed.get(new).text
    assert "two sides" in reed.get(f"{page}/homework/new?deck={save_deck(WORDS).id}").text
    assert "has passed" in reed.post(new, terms(due_on="2020-01-01")).text
    for _ in range(2):
        assert reed.post(new, terms(flipped=1, quiz="type", games=3, pupils=[ana.pk], time_zone="../x")).url == page
    work = Homework.objects.get(flipped=True, quiz="type", games=3)
    assert [len(homework.of_pupil(each)) for each in (ana, ben)] == [1, 0]

    deck.delete()
    record_game(ana, work, right=ENGLISH)
    reed.post(f"{page}/homework/{work.id}/change", terms(games=1, due_on=timezone.localdate() - timedelta(days=1)))
    assert "Not started Ben, Cleo Done late Ana" in words(reed.get(page))
    reed.post(f"{page}/homework/{work.id}/delete")
    assert (Homework.objects.count(), grid(reed.get(page))[0]) == (0, "✓" * 15)


def test_the_page_and_the_downloads_agree_with_a_tally(reed):
    school_class, (ana, ben, _) = make_class()
    page, work = f"/classes/{school_class.id}", set_homework(school_class, deck := save_deck())
    weeks = [datetime(2026, 3, day, 12, tzinfo=UTC) for day in (8, 9)]
    record_game(ana, work, right=["dog", "cat", "bird", "sheep"], missed=["bird"], at=weeks[0])
    record_game(ana, work, right=["dog", "bird"], at=weeks[1], lesson=True)
    record_game(ben, work, right=["dog", "cat"], missed=["cat", "bird"], at=weeks[1])
    edit(deck, lambda entries: entries[:-2])

    response = reed.get(page)
    assert grid(response) == ["★✓✓··········✓", "✓✗✗···········", "··············"]
    assert "Who needs help Ben cat, bird The hardest" in words(response)
    assert "bird pájaro 2 of 4 2 cat gato 1 of 3 1 Set these" in words(response)
    assert grid(reed.get(f"{page}/pupils/{ana.pk}"), "weeks") == ["", "★✓", "·✓", "✓✗", "·✓"]
    table = rows(reed.get(f"{page}/progress.csv"))
    assert table[:5] == [
        ["pupil", "deck", "word", "answer", "asked", "right", "last_asked"],
        ["Ana", "Animals", "dog", "perro", "2", "2", "2026-03-09"],
        ["Ana", "Animals", "cat", "gato", "1", "1", "2026-03-08"],
        ["Ana", "Animals", "bird", "pájaro", "3", "2", "2026-03-09"],
        ["Ana", "Animals", "sheep", "oveja", "1", "1", "2026-03-08"],
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(reed.get(f"{page}/progress.xlsx").content)).active
    assert [list(map(str, row[:6])) for row in sheet.values] == [row[:6] for row in table]


def test_one_slip_is_not_struggling_but_missing_a_word_again_and_again_is(reed):
    school_class, (ana, ben, _) = make_class()
    work = set_homework(school_class)
    record_game(ana, work, right=ENGLISH[1:], missed=["dog"])
    for _ in range(2):
        record_game(ben, work, right=ENGLISH, missed=["dog"])
    assert "Who needs help Ben dog The hardest" in words(reed.get(f"/classes/{school_class.id}"))


def test_one_tap_makes_two_hard_words_into_homework_or_a_playable_deck(reed):
    school_class, (ana, *_) = make_class()
    record_game(ana, work := set_homework(school_class, quiz="type"), right=["dog"], missed=["pig", "cow"])
    page = reed.get(f"/classes/{school_class.id}")
    assert len({revise(reed, page, "homework").url for _ in range(2)}) == 1
    made = Homework.objects.exclude(pk=work.pk).get(quiz="type", deck=work.deck)
    assert [word.first for word in homework.words(made)] == ["cow", "pig"]
    deck = SavedDeck.objects.get(pk=revise(reed, page, "deck").url.split("/")[-1], owner=school_class.teacher.person)
    assert [first for first, _ in deck.read_deck().entries] == ["cow", "pig", "dog", "cat", "bird", "fish"]


def test_the_hardest_words_of_several_decks_become_homework_in_a_valid_deck(reed):
    school_class, (ana, *_) = make_class(name="x" * 60)
    record_game(ana, set_homework(school_class, save_deck(SUMS)), missed=["1 × 4", "2 × 2", "4 × 1"])
    for _ in range(2):
        record_game(ana, set_homework(school_class), missed=["pig"])
    made = Homework.objects.get(pk=revise(reed, reed.get(f"/classes/{school_class.id}/hardest"), "homework").url[-24:])
    assert [word.first for word in homework.words(made)] == ["1 × 4", "2 × 2", "4 × 1", "pig"]
    assert decks.problems(made.deck.read_deck()) == []


def test_the_teachers_visit_and_a_pupils_put_off_the_erasure(reed):
    school_class, _ = make_class()
    for use in (
        lambda: reed.get(f"/classes/{school_class.id}/cards"),
        lambda: homework.of_pupil(Pupil.objects.first()),
    ):
        SchoolClass.objects.update(used_on=timezone.localdate() - timedelta(days=500))
        use()
        assert SchoolClass.objects.get().used_on == timezone.localdate()
    day = timezone.localdate() + timedelta(days=550)
    assert f"will be on {day:%B} {day.day}, {day.year}" in reed.get(f"/classes/{school_class.id}").text


def test_the_ready_made_decks_on_offer_are_not_translations_into_other_languages(reed):
    page = reed.post("/classes/new", {"name": "3B", "pupils": "Ana"}).url
    offered = words(reed.get(f"{page}/homework/new"))
    assert "Animals in pictures" in offered
    assert "Tiere in Bildern" not in offered
