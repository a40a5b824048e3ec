"""A deck's pictures, recordings and sentence, at the table and in print."""

import asyncio
import json

from playwright.async_api import expect

from game.cards import RANKS
from tests.browser.tables import playing, rewriting
from tests.browser.test_accessibility import NARROW, check
from tests.browser.test_layout import all_in_sight
from tests.support import media, uploads

__all__ = ["check"]
WORDS = "chien chat lapin cheval cochon canard poisson mouton singe lion ours loup renard"
PICTURES = {word: f"{place:032x}.webp" for place, word in enumerate(WORDS.split())}
SENTENCE = {"question": "As-tu {} ?", "yes": "Oui, voilà !", "no": "Non, pioche !"}
RECORD_SPEECH = """
window.heard = [];
window.voices = [{ name: "Samantha", lang: "en-US", localService: true }];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = (utterance) => {
  heard.push(`${utterance.voice?.name}: ${utterance.text.trim()}`);
  utterance.onend?.();
};
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () {
  heard.push("recording");
  start.call(this);
};
"""
SMALLEST = "pictures => Math.min(...pictures.map((each) => each.naturalWidth && each.getBoundingClientRect().width))"


def post(server, path, headers, body):
    return json.loads(uploads.send(server, path, headers, body)[1])


def deck_with(sound):
    """Each card's picture hides the very word that a quiz asks for."""
    details = [
        [{"text": word, "picture": picture, "hide_word": True}, {"text": word, "form": f"un {word}", "sound": sound}]
        for word, picture in PICTURES.items()
    ]
    return {
        "name": "Animaux",
        "languages": ["fr", "fr"],
        "entries": [[word, word] for word in PICTURES],
        "details": [{"cells": cells} for cells in details],
        "sentences": [None, SENTENCE],
    }


async def serve_pictures(person, removed):
    """Returns the set of those that the page has asked for."""
    asked = set()

    async def serve(route):
        asked.add(name := route.request.url.rpartition("/")[2])
        await (route.continue_() if name == removed else route.fulfill(body=media.picture(kind="WEBP")))

    await person.page.route("**/media/*.webp", serve)
    return asked


async def test_a_quiz_of_pictures_is_asked_in_the_decks_sentence_and_heard_in_its_recordings(arrive, server, check):
    sound = post(server, "/api/media", *uploads.form(media.sound(0.2)))["id"]
    ana = await arrive(viewport=NARROW)
    await ana.page.add_init_script(RECORD_SPEECH)
    asked = await serve_pictures(ana, removed=PICTURES["renard"])
    extra = []
    await ana.page.route_web_socket("**/ws", rewriting(hand=lambda game: game["hand"] + extra))
    async with playing(ana, server, deck=deck_with(sound), quiz="pick", rules="classic") as ben:
        # Ben asks first. With no French voice, his question is only the recording.
        await ana.sees("This device has no voice for French. You will still hear", "#notices")
        await ana.page.wait_for_function("() => heard.at(-1).endsWith('Your turn!')")
        assert asked == set(PICTURES.values())
        heard = await ana.page.evaluate("heard")
        assert heard[heard.index("recording") - 1].endswith("Ben asks you:")
        assert not [line for line in heard if "As-tu" in line or "pioche" in line]
        await expect(ana["#caption [lang=fr][dir=ltr]"].nth(1)).to_have_text("“Non, pioche !”")

        await ana.page.evaluate("voices.push({ name: 'Thomas', lang: 'fr-FR' }), heard.length = 0")
        await ana.button("Hear it again").click()
        await ana.page.wait_for_function("() => heard.length > 1")
        assert await ana.page.evaluate("heard") == ["Thomas: As-tu un", "recording"]

        card = ana["#hand button:has(img)"].first
        word = await card.locator("img").first.get_attribute("alt")
        await card.click()
        await expect(ana["#prompt"].get_by_role("img", name=word)).to_be_visible()
        await expect(ana["#prompt"]).to_have_text("Who has ? Pick a player.")
        await ana["#opponents button"].click()
        await ana["#quiz-choices button"].filter(has_not_text=word).first.click()
        await ana.sees(f"It is “{word}”", "#quiz-verdict")
        await check(ana, "a picture's question")
        await ana["[data-verdict=right]"].click()
        await ana.sees(f"You ask Ben: “As-tu un {word} ?”", "#announcements")

        extra += [f"{rank}H" for rank in RANKS]
        await ana.has_the_turn()
        await ben.raw.send({"Command": {"id": "lock", "body": {"Configure": {"locked": True}}}})
        await expect(ana["#hand button"]).to_have_count(len(RANKS))
        await all_in_sight(ana, "#hand button")
        assert await ana["#hand img"].evaluate_all(SMALLEST) >= 44
        await expect(ana["#hand .label:visible"]).to_have_text(["renard"])


async def test_printing_waits_for_the_pictures_and_a_listed_room_previews_none(arrive, server):
    headers, _ = uploads.form(b"")
    picture = post(server, "/api/media", *uploads.form(media.picture()))["id"]
    deck = deck_with("")
    for entry in deck["details"]:
        entry["cells"][0]["picture"] = picture
    saved = post(server, "/api/decks", headers | {"Content-Type": "application/json"}, json.dumps(deck).encode())
    ana = await arrive()
    held = asyncio.Queue()
    await ana.page.route("**/media/*", held.put)
    await ana.page.goto(f"{ana.url}/decks/{saved['id']}/print", wait_until="commit")
    await expect(ana.button("Loading the pictures…")).to_be_disabled()
    await expect(ana["#sheets image"]).to_have_count(4 * len(PICTURES))
    first = await held.get()
    await ana.page.route("**/media/*", lambda route: route.abort())
    await first.abort()
    while not held.empty():
        await held.get_nowait().abort()
    await ana.sees("Some pictures couldn't be loaded", "#print-problem")
    await expect(ana["#sheets image"]).to_have_count(0)

    await ana.page.unroute("**/media/*")
    await ana.page.reload()
    await expect(ana.button("Print")).to_be_enabled()
    await expect(ana["#sheets image"]).to_have_count(4 * len(PICTURES))
    await expect(ana["#print-problem"]).to_be_empty()

    await ana.open_room("Ana")
    await ana.menu("Room settings")
    await ana["#settings [name=faces][value=deck]"].check()
    await ana["#deck-link"].fill(saved["id"])
    await ana.button("Use it").click()
    await expect(ana["#deck-preview image"]).to_have_count(2)
    await ana["#settings [name=listed]"].check()
    await expect(ana["#deck-preview image"]).to_have_count(0)
    await ana.sees("A listed room shows no uploaded pictures", "#chosen-deck")
