"""Giving a deck pictures, a voice, emoji and a sentence in the editor, and keeping them."""

import asyncio
import base64
import io

from PIL import Image
from playwright.async_api import expect

from tests.browser.test_accessibility import NARROW, check
from tests.browser.test_deck_editor import as_text, cell, saved, table

__all__ = ["check"]
WORDS = [["dog", "chien"], ["cat", "chat"], ["elephant", "éléphant"], ["apple", "pomme"], ["if", "si"], ["or", "ou"]]
GIVE = """(target, [type, name, bytes]) => {
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name, { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  target.dispatchEvent(type === "drop" ? new DragEvent(type, options) : new ClipboardEvent(type, options));
}"""
MICROPHONE = """() => {
  navigator.mediaDevices.getUserMedia = async () => {
    if (!window.asked) throw (window.asked = new DOMException("", "NotAllowedError"));
    const audio = new AudioContext();
    const [tone, output] = [audio.createOscillator(), audio.createMediaStreamDestination()];
    tone.connect(output);
    tone.start();
    return (window.microphone = output.stream);
  };
}"""


def picture(name, colour="red"):
    content = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(content, "PNG")
    return {"name": name, "mimeType": "image/png", "buffer": content.getvalue()}


async def give(target, event, file):
    await target.evaluate(GIVE, [event, file["name"], base64.b64encode(file["buffer"]).decode()])


async def test_pictures_voice_emoji_and_a_sentence_outlast_the_editor_and_a_download(arrive, check):
    ana = await arrive(viewport=NARROW)
    await ana.visit("/decks/new")
    await ana.page.evaluate(MICROPHONE)
    await ana.read_list(as_text([["English", "French"], *WORDS]))
    await ana["#editor-name"].fill("Things")
    await ana.unfold("#editor-extras")
    broken = picture("apple.png") | {"buffer": b"not a picture"}
    await ana["#editor-pictures"].set_input_files([picture("01_DOG (1).png"), picture("yak.png"), broken])
    await expect(ana["#editor-uploads li"]).to_have_text(["apple.png", "yak.png"])
    await check(ana, "files that weren't added")
    await ana.button("Dismiss").click()
    await ana.page.get_by_label("Hide every word that has a picture").check()

    await ana.button("Suggest emoji").click()
    await ana.page.get_by_role("checkbox", name="elephant").uncheck()
    await check(ana, "suggested emoji")
    await ana.button("Add 2 emoji").click()

    await ana.button("Question and replies").click()
    await ana.button("Use “As-tu … ?”").click()
    await ana.page.get_by_text("Each word's form").click()
    await cell(ana, "chien").fill("un chien")
    await expect(ana[".ask-preview"]).to_have_text("As-tu un chien ?")
    await check(ana, "the sentence")
    await ana.button("Done").click()

    await ana.button("Record the words").click()
    await ana.button("Record").click()
    await ana.sees("The microphone is blocked.")
    await ana.button("Record").click()
    await expect(ana["#cell-dialog progress"]).to_have_attribute("value", "1")
    await ana.button("Stop").click()
    await ana.button("Listen").click()
    await check(ana, "a recording")
    assert not await ana.page.evaluate("microphone.active")
    await ana.button("Next word").click()
    await ana.sees("Row 2: Second side", "#cell-title")
    await ana.button("Done").click()
    await ana.sees("1 file was added.")

    released = asyncio.Event()

    async def hold(route):
        await released.wait()
        await route.continue_()

    await ana.page.route("**/api/media", hold)
    await give(cell(ana, "Row 5: First side"), "paste", picture("image.png", "blue"))
    await ana.button("Remove row 5").click()
    await ana.button("Undo").click()
    await ana.button("Swap sides").click()
    await ana.button("Save the deck").click()
    await ana.sees("The deck will be saved after its uploads.")
    released.set()
    await ana.sees("Play this deck")

    deck = await saved(ana)
    assert [english for _, english in deck["entries"]] == ["dog", "🐈 cat", "elephant", "🍎 apple", "if", "or"]
    cells = [each for entry in deck["details"] for each in entry["cells"]]
    extras = {each["text"]: sorted(each.keys() - {"text"}) for each in cells if len(each) > 1}
    assert extras == {"chien": ["form", "sound"], "dog": ["hide_word", "picture"], "if": ["picture"]}
    assert deck["sentences"] == [{"question": "As-tu {} ?", "yes": "Oui, voilà !", "no": "Non, pioche !"}, None]

    async with ana.page.expect_download() as downloading:
        await ana["#download"].click()
    download = await downloading.value
    file = {"name": download.suggested_filename, "mimeType": "", "buffer": (await download.path()).read_bytes()}

    async def saves_the_same():
        await ana.button("Save the deck").click()
        await ana.sees("Play this deck")
        again = await saved(ana)
        assert [each for entry in again["details"] for each in entry["cells"]] == cells
        assert again["sentences"] == deck["sentences"]

    await ana.visit("/decks/new")
    await ana["#editor-file"].set_input_files(file)
    await saves_the_same()

    await ana.visit(f"/decks/new?copy={deck['id']}")
    await ana.page.route("**/api/decks", lambda route: route.abort() if route.request.post_data else route.continue_())
    await ana.button("Save the deck").click()
    await ana.sees("The server isn't answering.", "#editor-failure")
    await ana.page.unroute("**/api/decks")
    await ana.page.reload()
    await ana.sees("This is your draft")
    await saves_the_same()


async def test_pictures_start_a_deck_and_one_that_failed_is_never_lost_in_silence(arrive):
    ana = await arrive()
    await ana.visit("/decks/new")
    await ana.page.route("**/api/media", lambda route: route.abort())
    await give(ana["#editor-text"], "drop", picture("polar_bear.png"))
    await ana.sees("The server isn't answering.", "#editor-uploads")
    await ana.page.unroute("**/api/media")
    await ana.button("Try again").click()
    await expect(ana["#editor-table image"]).to_have_count(1)

    await ana.page.route("**/api/media", lambda route: route.abort())
    await give(ana["#editor-count"], "drop", picture("IMG_0042.png"))
    await ana.button("Add the pictures as new rows").click()
    await expect(ana.page.get_by_placeholder("Name this picture")).to_be_focused()
    await ana.sees("1 file wasn't uploaded")
    await ana.page.reload()
    await ana.sees("The page was closed before this was uploaded.")
    assert await table(ana) == [["polar bear"], [""]]
    await expect(ana["#editor-table image"]).to_have_count(1)
    await ana.button("Save the deck").click()
    await ana.sees("Row 2: its picture needs a name")
