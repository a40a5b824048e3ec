"""Asking for one card, as in Happy Families."""

import re

import pytest
from playwright.async_api import expect

from game.cards import RANKS
from tests.browser.person import DESKTOP
from tests.browser.tables import LONG_WORDS, longest_word_on_the_ace, playing, rewriting
from tests.browser.test_accessibility import NARROW, check
from tests.browser.test_layout import all_in_sight
from tests.browser.test_readable_words import assert_readable

__all__ = ["check"]
ONE_OF_EACH = [rank + "C" for rank in RANKS]
EVERY_OTHER_CARD = [rank + suit for rank in RANKS for suit in "DHS"]


async def ask_for_a_card(person, rng):
    game = person.room["game"]
    card, target = rng.choice(game["legal"]["ranks"]), rng.choice(game["legal"]["targets"])
    for choice in (
        f"#hand [data-rank='{card[0]}'][aria-expanded=false]",
        f"#family [data-key='{card}'][aria-pressed=false]",
    ):
        if await person[choice].count():
            await person[choice].click()
    await person[f"#opponents [data-key='{target}']"].click()
    await person.moved_on_from(game["turn"])
    assert person.commands("Hook")[-1]["body"]["Hook"]["rank"] == card


@pytest.mark.parametrize(
    "settings",
    [{"faces": "cards"}, {"deck": LONG_WORDS}, {"deck": "happy-families"}],
    ids=["cards", "words", "families"],
)
async def test_thirty_nine_asks_fit_a_small_phone_either_way_up(arrive, server, settings):
    def all_legal(game):
        return game["legal"] | {"ranks": EVERY_OTHER_CARD if game["legal"]["ranks"] else []}

    def no_books(game):
        return [player | {"books": []} for player in game["players"]]

    ana = await arrive(viewport=NARROW)
    shown = rewriting(hand=ONE_OF_EACH, legal=all_legal, players=no_books, word_deck=longest_word_on_the_ace)
    await ana.page.route_web_socket("**/ws", shown)
    async with playing(ana, server, bots=1, rules="families", **settings):
        await ana.has_the_turn()
        await ana["#hand [data-rank=A]"].click()
        await expect(ana["#family [aria-disabled=false]"]).to_have_count(3)
        for width, height in [(320, 568), (568, 320)]:
            await ana.page.set_viewport_size({"width": width, "height": height})
            await ana.page.evaluate("scrollTo(0, 0)")
            await all_in_sight(ana, "#hand button, #family button, #opponents button")
            if "deck" in settings:
                await assert_readable(ana, ":is(#hand, #family) .label", 12, 13 + 4)


async def test_a_game_of_families_from_the_deal_to_its_replay(arrive, server, check, rng):
    ana = await arrive(viewport=NARROW)
    rules = {"ask_for": "card", "pond": False, "after_miss": "asked", "ranks": 6}
    async with playing(ana, server, bots=1, deck="happy-families", rules=rules):
        await ana.has_the_turn()
        await ana["#hand button"].first.click()
        await check(ana, "a family laid out")
        await expect(ana[".water > svg:visible, .pond-count"]).to_have_count(0)
        while await ana.has_the_turn():
            await ask_for_a_card(ana, rng)
    told = await ana["#announcements"].text_content()
    assert re.search("for “[^”]+” from “[^”]+”. .*hands? it over", told)
    assert not re.search("go fish|pond", told, re.IGNORECASE)
    assert "Go Fish" not in await ana["#rules-summary"].text_content()

    await ana.unfold("#after-game")
    await ana.button("Check the deal").click()
    await ana.sees("gives the hand that you were dealt", "#deal-verdict[data-outcome=passed]")

    await ana.visit(await ana["#replay"].get_attribute("href"))
    await ana.button("Next ask").click()
    await expect(ana["#replay-caption"]).to_contain_text(re.compile("Ask 1 of [0-9]+[^·]* for “[^”]+” from “"))
    await check(ana, "the replay")


async def test_the_keyboard_goes_from_a_family_to_a_card_to_a_player(arrive, server):
    ana = await arrive(viewport=DESKTOP)
    async with playing(ana, server, bots=1, rules="families"):
        await ana.has_the_turn()
        await expect(ana["#hand button:focus"]).to_be_visible()
        game = ana.room["game"]
        # A family that lacks only one card needs no choice.
        ranks = list(dict.fromkeys(card[0] for card in game["hand"]))
        rank = min(ranks, key=lambda rank: sum(card[0] == rank for card in game["hand"]))
        lacked = [card for card in game["legal"]["ranks"] if card[0] == rank]
        for key in [*["ArrowRight"] * ranks.index(rank), "Enter", "Escape"]:
            await ana.page.keyboard.press(key)
        await expect(ana["#hand [aria-expanded=false]:focus"]).to_have_attribute("data-rank", rank)
        await ana.page.keyboard.press("Enter")
        await expect(ana["#family :focus"]).to_have_attribute("data-key", lacked[0])
        await ana.page.keyboard.press("Enter")
        await expect(ana["#opponents :focus"]).to_be_visible()
        await ana.page.keyboard.press("Enter")
        await ana.moved_on_from(game["turn"])
        assert [command["body"]["Hook"]["rank"] for command in ana.commands("Hook")] == lacked[:1]
