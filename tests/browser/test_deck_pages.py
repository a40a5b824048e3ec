"""Keeping, sharing, choosing and printing decks."""

import re

from playwright.async_api import expect

from tests.browser.test_accessibility import NARROW, check
from tests.people.holders import follow, sign_up

__all__ = ["check"]
WORDS = ["gato", "<perro", "🐙", "pez", "casa", "sol"]
NAME = "<i>" + "W" * 50


async def make_deck(person):
    """Returns its link."""
    await person.visit("/decks/new")
    await person.make_deck(NAME, "\n".join(WORDS))
    await expect(person["h1"]).to_have_text(NAME)
    return person.page.url


async def test_only_the_private_link_edits_and_a_deleted_deck_leaves_every_list(arrive, check):
    ana, ben = await arrive(viewport=NARROW), await arrive(viewport=NARROW)
    link = await make_deck(ana)
    await expect(ana["#public-link .address"]).to_have_text(link)
    await ana.page.get_by_text("Show the link").click()
    private = await ana["#private-link .address"].inner_text()
    await check(ana, "a deck")
    await ana.page.goto(private[:-3])
    await expect(ana["#editor-name"]).to_have_value(NAME)
    await ana.visit("/decks")
    await ana.sees("Model-written")
    await check(ana, "the decks")

    await ben.page.goto(private[:-3])
    await ben.sees("Only its private link can change this deck.")
    await ben.page.goto(f"{link}.")
    await expect(ben["#deck-entries .card"]).to_have_text(WORDS)
    await expect(ben["#edit"]).to_be_hidden()
    await ben.page.goto(f"{private}).")
    await ben.button("Delete the deck").click()
    await ben.sees("Starter decks")
    assert (await ben.page.goto(link)).status == 404

    await ana.page.reload()
    await ana.sees("Numbers", "#starter-decks")
    await expect(ana["#own-decks"]).to_be_hidden()


async def test_a_guests_deck_is_the_accounts_once_they_sign_up(arrive):
    ana = await arrive()
    await make_deck(ana)
    await sign_up(ana, "Deck keeper")
    await ana.visit("/account/")
    await follow(ana, "Your decks")
    await ana.sees(NAME, "#own-decks")


async def test_a_host_makes_edits_and_chooses_decks_without_leaving_the_room(arrive, check):
    ana = await arrive(viewport=NARROW)
    await ana.open_room("Ana")
    await ana.button("Our own words").click()
    await ana.button("Done").click()
    await ana.sees("Choose a deck, or make a new one.")
    await ana.button("New deck").click()
    await ana.read_list("\n".join(WORDS))
    await check(ana, "the editor's dialog")
    await ana.page.keyboard.press("Escape")
    await ana.button("New deck").click()
    await ana["#editor-name"].fill(NAME)
    await ana.button("Save the deck").click()
    await expect(ana["#deck-preview .card"]).to_have_text(WORDS[:4])
    await check(ana, "the chooser")
    await ana.button("Done").click()
    await ana.sees(f"The deck is “{NAME}”: 6 words.")
    await check(ana, "a room with a deck")

    await ana.button("Our own words").click()
    await ana.button("Edit").click()
    await ana["#editor-name"].fill("Renamed")
    await ana.button("Save the deck").click()
    await ana.button("Done").click()
    await ana.sees("The deck is “Renamed”")

    await ana.button("Our own words").click()
    await ana["#deck-choice"].select_option("happy-families")
    await expect(ana.page.get_by_role("radio", name="Happy Families")).to_be_checked()
    await ana["#deck-link"].fill(f"{ana.url}/decks/missing")
    await ana.button("Done").click()
    await ana.sees("There is no such deck.", "#deck-problem")
    await ana["#deck-link"].fill(f" {ana.url}/decks/Colours. ")
    await ana.button("Use it").click()
    await ana["#flipped"].select_option(label="Second side: Spanish")
    await ana.page.get_by_label("How do you ask?").select_option(label="Type the other side")
    await ana.button("Done").click()
    await ana.sees("Your hand: Spanish. Asks: English.")
    settings = ana.room["settings"]
    assert (settings["deck"]["id"], settings["quiz"], settings["rules"]) == ("colours", "type", "standard")


async def test_happy_families_rules_go_when_the_room_takes_a_vocabulary_deck(arrive):
    ana = await arrive()
    await ana.open_room("Ana")
    for deck, name, preset, rules in (
        ("happy-families", "Happy Families", "Happy Families", "families"),
        ("colours", "Colours", "Sets of four Draw", "standard"),
    ):
        await ana.button("Our own words").click()
        await ana["#deck-choice"].select_option(deck)
        await expect(ana.page.get_by_role("radio", name=preset)).to_be_checked()
        await ana.button("Done").click()
        await ana.sees(f"The deck is “{name}")
        assert ana.room["settings"]["rules"] == rules


async def test_words_that_the_browser_stored_before_decks_are_still_offered(arrive):
    ana = await arrive()
    await ana.open_room("Ana")
    await ana.page.evaluate("words => localStorage['gofish.words'] = JSON.stringify(words)", ", ".join(WORDS))
    await ana.button("Our own words").click()
    await ana.button("New deck").click()
    await ana.button("Use the words that you last pasted in a room").click()
    await expect(ana["#editor-table .card"]).to_have_text(WORDS)


async def test_a_deck_is_played_from_its_page_and_happy_families_from_the_home_page(arrive):
    ana = await arrive()
    await ana.visit("/decks/times-tables")
    await expect(ana["#flipped option"]).to_have_text(["First side: “2 × 2”", "Second side: “4”"])
    await ana.visit("/decks/numbers")
    await ana.page.get_by_label("How do you ask?").select_option(label="Pick the other side")
    await ana.button("Tournament").click()
    await ana.button("Get a code").click()
    await ana.sees("“Numbers · Números” · Pick the other side", "#set-up-summary")

    await ana.visit("/decks/numbers")
    await ana["#flipped"].select_option("true")
    await ana.button("Play the computer").click()
    await ana.at("table")
    assert ana.room["game"]["word_deck"]["languages"] == ["es", "en"]

    ben = await arrive(locale="es")
    await ben.play_the_computer(rules="families")
    assert (ben.room["settings"]["rules"], ben.room["settings"]["deck"]["id"]) == ("families", "happy-families-es")


async def test_each_entry_is_printed_four_times_on_sheets_that_fit_a4_and_letter(arrive, check):
    ana = await arrive(viewport=NARROW)
    await ana.visit("/decks/happy-families/print")
    await expect(ana["#sheets .card"].first).to_have_text(re.compile("Pets.*Dog.*Cat.*Rabbit.*Hamster"))
    await ana.visit("/decks/colours/print")
    await expect(ana["#sheets .card"].filter(has_text=re.compile("^redrojo$"))).to_have_count(4)
    for size, sheets in (("3", 6), ("4", 4)):
        await ana.page.get_by_label("Card size").select_option(size)
        await ana.sees(f"52 cards on {sheets} sheets.")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", await ana.page.pdf(format=paper))) == sheets

    await ana["[name=sides]"].select_option("split")
    await ana["[name=last]"].select_option("1")
    await expect(ana["#sheets .card"]).to_have_text(["red", "red", "rojo", "rojo"])
    await check(ana, "printing")
