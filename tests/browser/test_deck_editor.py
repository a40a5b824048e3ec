"""Making a deck from a list or from nothing, and never losing work on it."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.test_accessibility import NARROW, check
from tests.people.holders import follow

__all__ = ["check"]
ANIMALS = [["dog", "perro"], ["cat", "gato"], ["<fish&chips", "pez"], ["cow", "vaca"], ["bear", "oso"], ["bee", "🐝"]]
PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def as_text(entries, separator="\t"):
    return "\n".join(separator.join(entry) for entry in entries)


async def table(person):
    cells = "rows => rows.map(row => [...row.querySelectorAll('input')].map(field => field.value))"
    return await person["#editor-table tbody tr"].evaluate_all(cells)


async def saved(person):
    return await (await person.page.request.get(person.page.url.replace("/decks/", "/api/decks/"))).json()


async def choose_file(person, content):
    await expect(person["#editor"]).to_be_visible()
    await person["#editor-file"].set_input_files({"name": "unit4.csv", "mimeType": "text/csv", "buffer": content})


def cell(person, label):
    return person.page.get_by_label(label, exact=True)


@pytest.fixture
async def ana(arrive):
    person = await arrive(viewport=NARROW)
    await person.visit("/decks/new")
    return person


async def test_a_list_is_shown_as_it_was_read_and_its_problems_lead_to_their_cells(ana, check):
    await check(ana, "the empty editor")
    await ana.read_list(as_text([["English", "Spanish"], *ANIMALS, ["dog", "can"], ["owl", "b" * 41]]))
    assert await table(ana) == [*ANIMALS, ["dog", "can"], ["owl", "b" * 41]]
    await expect(ana["#editor-table tbody tr"].nth(2).locator(".card")).to_have_text(ANIMALS[2])
    await ana.sees("left out as a heading", "#editor-notes")
    await expect(cell(ana, "Row 1: Second side")).to_have_attribute("lang", "es")
    await ana.sees("2 problems")
    await check(ana, "the editor with problems")

    await ana["#editor-problems"].get_by_text("Row 8").click()
    await expect(cell(ana, "Row 8: Second side")).to_be_focused()
    await cell(ana, "Row 8: Second side").fill("búho")
    await expect(ana["#editor-problems li"]).to_have_text(["Row 7, “dog”: this is there twice."])
    await ana.button("Remove row 1").click()
    await expect(ana.button("Remove row 1")).to_be_focused()
    await expect(cell(ana, "Row 1: First side")).to_have_value("cat")
    await ana.button("Undo").click()
    await ana.button("Remove row 7").click()
    await ana.button("Swap sides").click()
    await ana.button("Save the deck").click()
    await expect(ana["#editor-name"]).to_be_focused()
    await ana["#editor-name"].fill("Animals")
    await ana.button("Save the deck").click()

    await ana.sees("7 two-sided entries · Spanish and English")
    assert (await saved(ana))["entries"] == [entry[::-1] for entry in [*ANIMALS, ["owl", "búho"]]]
    await ana.visit("/decks/new")
    await expect(ana["#editor-deck"]).to_be_hidden()


async def test_a_files_guesses_and_edits_outlast_the_tab_and_edits_go_only_with_consent(ana):
    content = as_text([["English", "Spanish"], *ANIMALS], ";").encode("utf-16")
    await choose_file(ana, content)
    await cell(ana, "Row 1: First side").fill("hound")
    tab = await ana.new_tab()
    await ana.page.close()
    await tab.visit("/decks/new")
    await tab.sees("This is your draft")

    await tab.page.get_by_text("How the list was read").click()
    begins = tab.page.get_by_label("The list begins at")
    await tab.page.evaluate("() => { window.confirm = () => false; }")
    await begins.select_option("1")
    await expect(begins).to_have_value("2")
    assert await table(tab) == [["hound", "perro"], *ANIMALS[1:]]
    await tab.page.reload()
    await tab.page.get_by_text("How the list was read").click()
    await begins.select_option("1")
    await tab.sees("7 rows were read.")
    assert await table(tab) == [["English", "Spanish"], *ANIMALS]
    await tab.page.get_by_role("checkbox", name="English").uncheck()
    await expect(cell(tab, "Row 2: Word")).to_have_value("perro")


async def test_a_deck_is_saved_only_once_each_question_is_answered(ana, check):
    words = [["mushroom", "champiñón", "seta"], *([*entry, f"{entry[1]}s"] for entry in ANIMALS[:5])]
    await choose_file(ana, as_text(words).encode("cp1252"))
    await ana.sees("Which of these is spelt right?")
    await ana.page.reload()
    await ana.button("Save the deck").click()
    await ana.sees("Answer this before you save the deck.")
    await expect(ana["#editor-question"]).to_be_focused()
    await check(ana, "a question")
    await ana.button(re.compile("champiñón")).click()

    await ana.sees("Which columns go on the cards?")
    await cell(ana, "Row 2: First side").fill("hound")
    await ana["#editor-answers button"].first.click()
    await ana.button("Save the deck").click()
    await ana.sees("Play this deck")
    assert (await saved(ana))["entries"] == [["mushroom", "champiñón"], ["hound", "perro"], *ANIMALS[1:5]]


async def test_rows_are_typed_and_a_list_pasted_into_a_cell_is_added_to_them(ana):
    await ana.button("Start with empty rows").click()
    await ana.page.keyboard.type("dog\nperro\ncat\ngato\n")
    await ana[":focus"].evaluate(PASTE, as_text(ANIMALS[2:]))
    await ana.button("Save the deck").click()
    await ana.sees("This list isn't in the table yet.")
    await ana.button("Read the list").click()
    await ana.sees("4 rows were read.")
    assert await table(ana) == ANIMALS


async def test_rows_of_a_long_list_are_chosen_and_the_rest_are_kept_until_the_deck_is_saved(ana, check):
    words = [[f"dog{number}", f"perro{number}"] for number in range(1, 261)]
    await choose_file(ana, as_text([["English", "Spanish"], *words]).encode())
    await ana.button("Use these rows").click()
    await ana.sees("Choose 6 to 200 rows.")
    await ana.page.get_by_role("checkbox", name="49 dog48").check()
    await check(ana, "a long list")
    await ana.button("Next page").click()
    await ana.button("To here: rows 49 to 55").click()
    await ana.page.get_by_role("checkbox", name="53 dog52").uncheck()
    await ana.page.reload()
    await ana.sees("6 chosen")
    await ana.button("Use these rows").click()
    await ana.sees("6 of 260 rows")
    await cell(ana, "Row 1: First side").fill("edited")

    await ana.button("Choose other rows").click()
    await ana["#editor-page"].select_option("252–261: dog251…")
    await ana.page.get_by_label("The whole page").check()
    await ana.button("Use these rows").click()
    await ana["#editor-name"].fill("Long")
    await ana.button("Save the deck").click()
    await ana.sees("Play this deck")
    assert (await saved(ana))["entries"] == [["edited", "perro48"], *words[48:51], *words[52:54], *words[250:]]


async def test_drafts_from_before_questions_and_chosen_rows_still_open(ana):
    reading = {"name": "", "languages": [], "guesses": [], "notes": []}
    source = {"list": "a", "overrides": {}, "before": [], "reading": reading}
    draft = {"name": "Old", "languages": [], "version": 0, "text": "a", "source": source, "edited": True}
    for count, shown in ((6, "6 rows"), (201, "Choose the deck's rows")):
        stored = draft | {"entries": [[f"word{number}"] for number in range(count)]}
        await ana.page.evaluate("draft => { localStorage['gofish.deck-draft:new'] = JSON.stringify(draft); }", stored)
        await ana.page.reload()
        await ana.sees(shown, "#editor")


async def test_a_list_with_its_languages_the_other_way_round_is_added_the_right_way_round(ana):
    await ana.read_list(as_text([["English", "Spanish"], *ANIMALS]))
    await expect(ana["#editor-question"]).to_be_hidden()
    await expect(ana["#editor-guesses"]).to_be_hidden()
    await ana.page.get_by_text("Paste a list or choose a file").click()
    await ana.page.get_by_label("Add it to the rows in the table").check()
    await ana.read_list("Spanish,English\nbúho,owl\npato,duck")
    await ana.sees("its sides were swapped to match the deck")
    assert await table(ana) == [*ANIMALS, ["owl", "búho"], ["duck", "pato"]]


async def test_a_copy_has_a_name_of_its_own_and_shows_what_a_quiz_accepts(ana, check):
    await ana.visit("/decks/new?copy=animals")
    await expect(ana["#editor-name"]).to_have_value(re.compile(r"^Animals.* \(copy\)$"))
    await cell(ana, "Row 2: Second side").fill("grand(e)")
    await ana.page.get_by_label("Show what else a typed quiz accepts").check()
    await ana.button("Remove row 1").click()
    await expect(ana["#editor-table tbody tr"].first.locator(".accepted")).to_have_text(["", "Also: grand grande"])
    await check(ana, "what a quiz accepts")


async def test_a_save_whose_reply_was_lost_is_retried_with_no_second_deck_and_no_conflict(ana):
    made = []

    async def lose_reply(route):
        made.append(await (await route.fetch()).json())
        await route.abort()

    async def save_unanswered():
        await ana.page.route(re.compile(r"/api/decks(/[0-9a-f]{24})?$"), lose_reply, times=1)
        await ana.button("Save the deck").click()
        await ana.sees("The server isn't answering.", "#editor-failure")
        await ana.page.reload()

    await ana.read_list(as_text(ANIMALS))
    await ana["#editor-name"].fill("First")
    await save_unanswered()
    await ana.button("Save the deck").click()
    await ana.sees("Play this deck")
    assert (await saved(ana))["id"] == made[0]["id"]

    await follow(ana, "Edit")
    await ana["#editor-name"].fill("Second")
    await save_unanswered()
    await ana["#editor-name"].fill("Third")
    await ana.button("Save the deck").click()
    await expect(ana["h1"]).to_have_text("Third")


async def test_a_save_that_fails_keeps_the_draft_and_overwrites_nobody(ana):
    await ana.make_deck("Animals", as_text(ANIMALS))
    await follow(ana, "Edit")
    await ana["#editor-name"].fill("From the first tab")
    other = await ana.new_tab()
    await other.page.goto(ana.page.url)
    await other["#editor-name"].fill("From the second tab")
    await other.button("Save the deck").click()
    await other.sees("Play this deck")

    await ana.page.context.set_offline(True)
    await ana.button("Save the deck").click()
    await ana.sees("The server isn't answering.", "#editor-failure")
    await ana.page.context.set_offline(False)
    await ana.page.reload()
    await ana.button("Save the deck").click()
    await ana.sees("changed somewhere else", "#editor-failure")
    await ana.button("Save as a new deck").click()
    await ana.sees("Play this deck")
    await ana.visit("/decks")
    await expect(ana["#own-decks .name"]).to_have_text(["From the first tab", "From the second tab"])

    await other.page.get_by_role("link", name="Edit", exact=True).click()
    await other["#editor-name"].fill("Outlasts its deck")
    deck_id, key = re.search(r"/decks/(\w+)/edit#(\w+)", other.page.url).groups()
    csrf = next(cookie["value"] for cookie in await ana.page.context.cookies() if cookie["name"] == "csrftoken")
    await ana.page.request.post(
        f"{ana.url}/api/decks/{deck_id}/delete", data={"key": key}, headers={"X-CSRFToken": csrf}
    )
    await other.page.reload()
    await other.page.get_by_role("link", name="Open your unsaved changes").click()
    await other.button("Save the deck").click()
    await expect(other["h1"]).to_have_text("Outlasts its deck")


async def test_a_full_disk_is_explained_and_the_draft_can_be_saved_later(ana, server):
    await ana.read_list(as_text(ANIMALS))
    await ana["#editor-name"].fill("Animals")
    with server.full_disk():
        await ana.button("Save the deck").click()
        await ana.sees("database is full or isn't answering. Try again later. Your draft is still here.")
    await ana.page.reload()
    await expect(ana["#editor-name"]).to_have_value("Animals")
    assert await table(ana) == ANIMALS
    await ana.button("Save the deck").click()
    await ana.sees("6 two-sided entries")
