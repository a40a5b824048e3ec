"""Two-sided decks: asks in the other side's language, and the quiz."""

import asyncio

from playwright.async_api import expect

from game.cards import RANKS
from tests.browser.tables import playing
from tests.browser.test_accessibility import NARROW, check
from tests.browser.test_double_tap import Finger
from tests.browser.test_layout import all_in_sight
from tests.support.player import Player, create_tournament

__all__ = ["check"]
SPANISH = {"song": "canción", "tree": "árbol", "pencil": "lápiz", "lion": "león", "sugar": "azúcar", "bird": "pájaro"}
DECK = {"name": "Accents", "languages": ["en", "es"], "entries": list(SPANISH.items())}
ABOVE_THE_KEYBOARD = [{"width": 320, "height": 260}, {"width": 568, "height": 130}]
RECORD_SPEECH = """
localStorage["gofish.narration"] = true;
localStorage["gofish.by-hand"] = false;
window.spoken = [];
speechSynthesis.speak = (utterance) => {
  spoken.push([utterance.text, utterance.lang]);
  utterance.dispatchEvent(new Event("end"));
};
"""
HOLD_THE_NEXT_PAUSE = """() => {
  const usual = setTimeout;
  localStorage["gofish.pace"] = 1000;
  window.setTimeout = (callback, ms) => {
    if (ms < 1e6) return usual(callback, ms);
    localStorage["gofish.pace"] = 0;
    window.goOn = callback;
  };
}"""


async def open_the_question(person):
    """Returns the word on the card."""
    await person.has_the_turn()
    await person["#hand button"].first.click()
    await person["#opponents button"].first.click()
    return await person["#quiz-card"].inner_text()


def answers(person):
    return [command["body"]["Answer"]["text"] for command in person.commands("Answer")]


async def test_an_ask_is_shown_and_spoken_in_the_other_side_with_a_moment_to_look(arrive, server):
    ana = await arrive()
    await ana.page.add_init_script(RECORD_SPEECH)
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": {"deck": DECK, "rules": "classic"}})
        await ana.join(ben.room["code"], "Ana")
        await ben.until(lambda: len(ben.room["seats"]) == 2 and ben.room["seats"][1]["ready"])
        await ben.do("StartGame")
        await ana.sees("Ben's turn", "#prompt")
        await ana.page.evaluate(HOLD_THE_NEXT_PAUSE)
        rank = ben.game["legal"]["ranks"][0]
        english, spanish = ben.game["word_deck"]["entries"][RANKS.index(rank)]
        await ben.do({"Hook": {"target_name": "Ana", "rank": rank, "game": 1, "turn": 0}})

        await ana.sees(f"Do you have “{spanish}”?", "#prompt")
        await expect(ana["#caption p"]).to_have_text(f"Ben asks you for “{spanish}”.")
        await expect(ana["#caption :is(.card, .tile)"]).to_have_count(0)
        assert (await ana.page.evaluate("spoken"))[-2:] == [["Ben asks you for ", "en"], [spanish, "es"]]
        assert spanish not in await ana["#hand"].text_content()

        await ana.page.evaluate("goOn()")
        for place in ("#round", "#announcements"):
            # A book that was dealt whole is announced before the ask.
            await expect(ana[f"{place} [lang=es]"].filter(has_text=spanish).first).to_have_text(f"“{spanish}”")
        assert (await ana["#announcements"].text_content()).count("Ben asks you") == 1
        assert english not in await ana["#round"].text_content()


async def test_typing_shows_a_mistake_survives_a_reload_and_points_out_an_accent(arrive, server, check):
    ana = await arrive(viewport=NARROW)
    async with playing(ana, server, deck=DECK, quiz="type", turn_seconds=600) as ben:
        word = await open_the_question(ana)
        turn = ana.room["game"]["turn"]
        field = ana["#quiz-text:focus"]
        for name, value in {"autocorrect": "off", "spellcheck": "false", "lang": "es"}.items():
            await expect(field).to_have_attribute(name, value)
        assert SPANISH[word] not in await ana[".own-area"].text_content()
        await ana.page.keyboard.type("gato\n\n")
        await ana.sees(f"It is “{SPANISH[word]}”", "#quiz-verdict")
        await check(ana, "a wrong answer")
        for viewport in ABOVE_THE_KEYBOARD:
            await ana.page.set_viewport_size(viewport)
            await all_in_sight(ana, "#quiz-card, #quiz-clock .countdown, #quiz-verdict, #quiz-text")
        assert (answers(ana), ana.room["game"]["turn"]) == (["gato"], turn)

        await ana.page.set_viewport_size(NARROW)
        await ana.page.keyboard.type("half")
        await ben.raw.send({"Command": {"id": "pause", "body": "Pause"}})
        await expect(ana["#quiz-dialog"]).to_be_hidden()
        await ben.raw.send({"Command": {"id": "resume", "body": "Resume"}})
        await expect(field).to_have_value("half")
        await ana.page.reload()
        await ana.sees(f"It is “{SPANISH[word]}”", "#quiz-dialog[open]")
        await expect(field).to_have_value("half")
        await expect(ana["#quiz-offline"]).to_be_hidden()
        await field.fill(SPANISH[word].upper().translate(str.maketrans("ÁÓÚ", "AOU")))
        await ana.button("Ask").click()
        await ana.sees(f"Mind the accents: “{SPANISH[word]}”", "#notices")
        await ana.moved_on_from(turn)
        await expect(ana["#quiz-dialog"]).to_be_hidden()


async def test_a_double_tap_picks_once_and_the_missed_word_is_on_the_result(arrive, server, check):
    ana = await arrive(viewport=NARROW, double_taps=True)
    async with playing(ana, server, deck=DECK, quiz="pick", on_leave="end") as ben:
        await ana.has_the_turn()
        await ana["#hand button"].first.press("Enter")
        finger = await Finger.of(ana)
        await finger.tap(ana["#opponents button"])
        await finger.again()
        word = await ana["#quiz-dialog[open] #quiz-card"].inner_text()
        await check(ana, "the choices")
        assert answers(ana) == []
        await finger.tap(ana["#quiz-choices button"].filter(has_not_text=SPANISH[word]).first)
        await finger.again()
        await expect(ana["[data-verdict=right]"]).to_have_text(SPANISH[word])
        assert len(answers(ana)) == 1

        await ana.page.keyboard.press("Escape")
        await ana.sees("Your turn! Pick a card.", "#prompt")
        await ben.raw.send({"Command": {"id": "leave", "body": "LeaveLobby"}})
        await expect(ana["#missed-words :is(dt, dd)"]).to_have_text([word, SPANISH[word]])
        await check(ana, "the missed words")


async def test_the_question_closes_when_the_round_ends_and_an_entrant_sees_their_missed_words(arrive, server):
    ana = await arrive()
    async with Player(server.ws) as teacher, Player(server.ws, nickname="Ben") as ben:
        code = await create_tournament(teacher, settings={"deck": DECK, "quiz": "type", "flipped": True})
        await ana.submit_join_form(code, "Ana")
        await ana.sees("You're in!")
        await ben.do({"JoinLobby": code})
        await teacher.do("StartRound")
        asking = asyncio.create_task(ben.play())
        word = await open_the_question(ana)
        await ana.page.keyboard.type("no idea\n")
        await ana.sees("Not quite")
        await teacher.do("EndRound", {"ConfigureTournament": {"settings": {"flipped": False}}}, "EndTournament")
        await asking
        organiser = await ana.new_tab()
        await organiser.visit(f"/r/{code}/organise#key={teacher.tournament['key']}")

    await ana.at("tournament")
    await expect(ana["#quiz-dialog"]).to_be_hidden()
    english = next(english for english, spanish in SPANISH.items() if spanish == word)
    await expect(ana[".missed-words:visible [lang=es]"]).to_have_text(word)
    await expect(ana[".missed-words:visible [lang=en]"]).to_have_text(english)

    await organiser.page.get_by_role("link", name="Missed words").click()
    await organiser.sees(word, ".word-results")
    await organiser.page.go_back()
    await organiser.page.get_by_role("link", name="Use this set-up again").click()
    await organiser.sees("Its deck, “Accents”, was never saved here", "#create")
