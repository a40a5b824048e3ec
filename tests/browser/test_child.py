"""A room for a child who can't read."""

import json
import re

from playwright.async_api import expect

from tests.support.player import Player

RECORD_SOUND = """
window.spoken = [];
window.pitches = [];
speechSynthesis.speak = (utterance) => {
  spoken.push(utterance.text);
  utterance.dispatchEvent(new Event("end"));
};
OscillatorNode.prototype.start = function () { pitches.push(this.frequency.value); };
OscillatorNode.prototype.stop = () => {};
"""
TOP_NOTE_OF_THE_WINNING_TUNE = 1319


async def test_one_choice_gives_every_device_pairs_pictures_speech_and_reactions(arrive):
    child = await arrive()
    await child.page.add_init_script(RECORD_SOUND)
    code = await child.open_room("Kit")
    await child["#non-readers"].click()
    await expect(child["#non-readers"]).to_have_attribute("aria-pressed", "true")
    assert (child.room["rules"]["book_size"], child.room["settings"]["faces"]) == (2, "pictures")

    gran = await arrive()
    await gran.page.add_init_script(RECORD_SOUND)
    await gran.join(code, "Gran")
    await gran.button("Chat").click()
    await gran["#phrases"].get_by_text("👋").click()
    await child.sees("👋", "#reactions")
    assert "Gran: Hello!" in await child.page.evaluate("spoken")

    await child.configure(on_leave="end")
    await gran.button("Chat").click()
    await child.start(child, gran)
    await expect(gran["#chat-log"]).to_be_hidden()
    await gran.page.wait_for_function("() => spoken.some((text) => text.startsWith('The cards are dealt.'))")
    assert await gran.page.evaluate("spoken[0]") == ""  # The first tap unlocks speech, as iOS needs.

    await gran.menu("Leave")
    await child.sees("You win!", "#verdict")
    assert TOP_NOTE_OF_THE_WINNING_TUNE in await child.page.evaluate("pitches")


async def test_a_player_with_no_cards_is_told_and_can_skip_and_hears_no_tune_for_losing(arrive, server):
    def out_of_cards(text):
        """Rewrites the server's frames, since no deal is sure to leave this player out first, or to lose."""
        frame = json.loads(text)
        update = frame.get("Update", {})
        if game := (update.get("room") or {}).get("game"):
            game |= {"hand": [], "deck_size": 0, "skippable": not game["result"], "legal": {"targets": [], "ranks": []}}
            for player in game["players"]:
                player["books"] = ["2"]
            for ending in [game["result"], *(event for event in update["events"] if event["type"] == "ended")]:
                if ending:
                    ending["winners"] = ["Ben"]
        return json.dumps(frame)

    def intercept(page):
        real = page.connect_to_server()
        real.on_message(lambda text: page.send(out_of_cards(text)))
        page.on_message(lambda text: (sent.append(text), real.send(text)))

    sent = []
    ana = await arrive()
    await ana.page.add_init_script(RECORD_SOUND)
    await ana.page.route_web_socket("**/ws", intercept)
    code = await ana.open_room("Ana")
    await ana.configure(on_leave="end")
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do({"JoinLobby": code})
        await ana.start(ana)
        await ana.sees("You're out of cards.", "#hand")
        await ana.button("Skip to the end").click()
        await ben.do("LeaveLobby")
    await ana.sees("Ben wins!", "#verdict")
    assert TOP_NOTE_OF_THE_WINNING_TUNE not in await ana.page.evaluate("pitches")

    await ana.unfold("#after-game")
    await ana.button("Pictures").click()
    await expect(ana["#deck-sample .backdrop"]).to_have_count(3)
    await expect(ana["#standings .card.suitless"]).to_have_count(2)
    assert any("SkipToEnd" in text for text in sent)


async def test_a_dropped_connection_and_a_reload_are_spoken_and_nothing_covers_the_table(arrive, server):
    kit, sockets = await arrive(), []
    await kit.page.add_init_script(RECORD_SOUND)
    await kit.page.route_web_socket("**/ws", lambda socket: sockets.append((socket, socket.connect_to_server())))
    async with Player(server.ws, nickname="Ben") as ben:
        rules = {"book_size": 2, "opener": "first_seat"}
        await ben.do("CreateLobby", {"Configure": {"rules": rules, "faces": "pictures"}})
        code = ben.room["code"]
        await kit.join(code, "Kit")
        await ben.do("StartGame")
        await kit.at("table")
        for end in sockets[0]:
            await end.close()
        await kit.page.wait_for_function("() => spoken.includes('The connection is lost. Wait a moment.')")

        await kit.visit()
        await ben.until(lambda: not ben.room["seats"][1]["present"])
        while ben.game["active"] == "Ben":
            await ben.play(to_turn=ben.game["turn"] + 1)
        await kit.visit(f"/r/{code}")
        await kit.has_the_turn()
        await expect(kit["#missed"]).to_have_count(0)
        [recap] = await kit.page.evaluate("spoken")
        assert re.fullmatch(".*Ben asks you for .* Your turn!", recap)
