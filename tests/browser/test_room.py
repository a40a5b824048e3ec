"""Getting into a room, and what its members can do there."""

import re
from functools import partial

from playwright.async_api import expect

from tests.browser.person import DESKTOP, LAN_HOST, seat
from tests.support.player import Player
from tests.support.server import FixedDealServer

MARKUP = "<img src=x>{name}$&"


async def test_an_invite_has_a_qr_code_and_can_be_copied_on_a_plain_http_network(arrive, tmp_path):
    server = FixedDealServer(tmp_path)
    url = server.settings["public_url"] = f"http://{LAN_HOST}:{server.port}"
    with server:
        ana = await arrive(url, viewport=DESKTOP)
        code = await ana.open_room("Ana")
        assert not await ana.page.evaluate("isSecureContext")
        await expect(ana["#waiting .qr"]).to_be_visible()
        await ana.button("Copy link").click()
        await ana.sees("Link copied.")
        await ana["#chat-text"].press("ControlOrMeta+v")
        await expect(ana["#chat-text"]).to_have_value(f"{url}/r/{code}")


async def test_a_listed_room_appears_by_itself_and_a_code_is_typed_anyhow(arrive):
    ana, ben = await arrive(), await arrive()
    await ben.visit()
    code = await ana.open_room(MARKUP)
    await ana.sees("start the server with “gofish --lan”")
    await ana.configure(listed=True)
    await expect(ben[f"#open-rooms [href='/r/{code}']"]).to_contain_text(MARKUP)
    await ben.page.get_by_label("Room code").fill(f" {code[:2].upper()}-{code[2:]} ")
    await ben.button("Join").click()
    await ben.sees(f"{MARKUP} invites you to play")


async def test_one_computer_holds_two_players_and_a_reload_keeps_each_seat(arrive):
    ana = await arrive()
    code = await ana.open_room("Ana")
    ben, again = await ana.new_tab(), await ana.new_tab()
    await ben.visit(f"/r/{code}")
    await ben.be("Ben")
    await ben.button("Join as someone else").click()
    await ana.sees("Ben", "#seats")
    await again.visit(f"/r/{code}")
    await again.button("Continue as Ana").click()
    await ana.start(ana, ben, again)

    for person, name in ((ana, "Ana"), (ben, "Ben")):
        hand = await person.hand()
        await person.page.reload()
        await person.sees(name, "#own-seat")
        assert await person.hand() == hand
    assert await again.hand() == await ana.hand() != await ben.hand()


async def test_the_host_runs_the_room(arrive):
    ana, ben, cy = await arrive(), await arrive(), await arrive()
    code = await seat([ana, ben], max_players=3)
    await expect(ben.button("Change rules and cards")).to_be_hidden()
    await ben.button("Choose your animal").click()
    animal = ben["#animals [aria-pressed=false]:enabled"].first
    emoji = await animal.inner_text()
    await animal.click()
    await ana.sees(emoji, "#seats [data-key=Ben]")
    await ben.button("Wait, I'm not ready").click()
    await expect(ana.button("Start the game")).to_be_disabled()
    await ben.button("I'm ready").click()
    await ana.button("Memory helper for Ben").click()
    await ben.sees("Memory helper", "#seats [data-key=Ben]")

    await ana["#bot-level"].select_option("easy")
    await ana.button("Add").click()
    await ben.sees("Easy computer", "#seats")
    await cy.visit(f"/r/{code}")
    await cy.sees("Every seat in this room is taken.")
    await ana.button("Remove Ben").click()
    await ben.sees("The host freed your seat.")
    await ana.configure(locked=True)
    await ana.sees("The room is locked.")
    await cy["#join"].click()
    await cy.sees("This room is locked.")

    await ana.configure(locked=False)
    await expect(ana["#rules-summary"]).not_to_contain_text("locked")
    await cy.button("Try this room again").click()
    await cy["#nickname"].fill("Cy")
    await cy.button("Just watch").click()
    await cy.button("Take a seat").click()
    await cy.sees("Ready", "#seats [data-key=Cy]")
    await cy.page.close()
    await ana.sees("Starting now frees their seat.")
    await ana.button("Start without Cy").click()
    await expect(ana["#opponents .nameplate"]).to_have_count(1)


async def test_house_rules_are_told_in_plain_words(arrive):
    ana = await arrive()
    await ana.open_room("Ana")
    await ana.configure(rules="little", rules__after_miss="asked", faces="pictures")
    await ana.sees("Whoever says “Go Fish” goes next.", "#rules-summary")
    await expect(ana["#deck-sample [href='#picture-crab']"]).to_have_count(1)

    await ana.button("Change rules and cards").click()
    await ana.unfold("#house-rules")
    await expect(ana.page.get_by_label("Pairs or sets of four?")).to_have_value("2")
    await ana.page.get_by_role("radio", name="Happy Families").check()
    await expect(ana.page.get_by_label("Pairs or sets of four?")).to_have_value("4")
    await expect(ana.page.get_by_label("Is there a pond?")).to_have_value("false")
    await ana.button("Done").click()
    await ana.sees("Ask for one card that you lack", "#rules-summary")
    assert ana.room["settings"]["rules"] == "families"


async def test_only_done_applies_the_settings(arrive):
    ana = await arrive(viewport=DESKTOP)
    await ana.open_room("Ana")
    escape, backdrop = partial(ana.page.keyboard.press, "Escape"), partial(ana.page.mouse.click, 5, 300)
    for cancel in (ana.button("Close").click, ana.button("Cancel").click, escape, backdrop):
        await ana.button("Our own words").click()
        await expect(ana.page.get_by_label("Which deck?")).to_have_value("")
        await ana.page.get_by_label("Which deck?").select_option("colours")
        await ana.page.get_by_label("Lock the room").check()
        await cancel()
        await expect(ana["#settings"]).to_be_hidden()

    await ana.configure(chat="off")
    assert [command["body"] for command in ana.commands("Configure")] == [{"Configure": {"chat": "off"}}]


async def test_little_ones_get_an_easy_computer_and_the_host_can_hand_over(arrive):
    ana, ben = await arrive(), await arrive()
    await seat([ana, ben])
    await ben.sees("You're in, Ben!")
    await ana.button("Quick pairs").click()
    await expect(ana["#bot-level"]).to_have_value("easy")
    await ana.button("More for Ben").click()
    await ana.button("Make Ben the host").click()
    await ben.sees("You are the host now.", "#notices")
    await expect(ben.button("Start the game")).to_be_enabled()
    await ana.sees("Ben will start the game.")


async def test_a_watcher_queues_for_a_full_room_and_the_host_gives_them_the_computers_seat(arrive, rng):
    ana, dee = await arrive(), await arrive()
    await ana.play_the_computer(bots="5", level="easy")
    await dee.join(ana.code, "Dee", "#watch")
    await dee.button("Play in the next game").click()
    await dee.sees("You'll be dealt in next game")
    await ana.menu("Call the last round")
    await ana.play_to_the_end(rng)

    await dee.sees("You're next when one frees.")
    await expect(dee.button("Take a seat")).to_have_count(0)
    animals = await ana["#standings .avatar"].all_inner_texts()
    await ana.button("Give Dee the computer's seat").click()
    await expect(ana["#seats [data-key=Dee]"]).to_contain_text("Ready")
    await expect(ana["#standings .avatar"]).to_have_text(animals)


async def test_chat_is_text_in_its_speakers_colour_and_can_be_folded_muted_and_limited(arrive, server):
    ana = await arrive()
    code = await ana.open_room("Ana")
    async with Player(server.ws, nickname=MARKUP) as ben:
        await ben.do({"JoinLobby": code}, {"Say": {"text": "<script>1</script>"}}, {"Say": {"phrase": "oops"}})
        await expect(ana["#chat-log"]).to_be_hidden()
        await ana.button("Chat, 2 unread").click()
        await expect(ana["#chat-log [data-colour='1']"]).to_have_text(
            [f"{MARKUP} <script>1</script>", f"{MARKUP} Oops!"]
        )
        await expect(ana["#unread"]).to_be_hidden()

        await ana["#chat-text"].focus()
        keyboard = await ana.page.context.new_cdp_session(ana.page)
        await keyboard.send("Input.imeSetComposition", {"text": "にほ", "selectionStart": 2, "selectionEnd": 2})
        await ben.do({"Say": {"text": "meanwhile"}})
        await ana.sees("meanwhile", "#chat-log")
        await keyboard.send("Input.insertText", {"text": "日本"})
        await ana.page.keyboard.press("Enter")
        await expect(ana["#chat-log li"].last).to_have_text("Ana 日本")

        await ana["#chat-text"].fill("a" * 201)
        await ana.button("Send").click()
        await ana.sees("That is too long.")
        await expect(ana["#chat-text"]).to_have_value("a" * 201)

        await ana.button("Mute").click()
        await ana.button(f"Mute {MARKUP}").click()
        await expect(ana["#chat-log li"]).to_have_text(["Ana 日本"])
        await ana.page.reload()
        await expect(ana["#chat-log li"]).to_have_text(["Ana 日本"])
        await ana.configure(chat="phrases")
        await ana.button("Chat").click()
        await expect(ana["#chat-text"]).to_be_hidden()
        await ana.button("Thanks!").click()
        await ana.sees("Ana Thanks!", "#chat-log")


async def test_spanish_follows_the_browser_and_can_be_switched_without_losing_the_seat(arrive):
    ana = await arrive(locale="es-MX")
    await ana.visit()
    await ana.unfold(".languages")
    await ana.sees("la ha traducido un modelo")
    await ana.play_the_computer()
    await ana.sees("¡Te toca! Elige una carta.", "#prompt")
    await ana.sees(re.compile(r"\d+ cartas en el estanque"), "#pond")
    await ana.button("Menú").click()
    await ana.unfold("#menu-dialog details:not(.languages)")
    await ana.choose_language("English")
    await ana.sees("Your turn! Pick a card.", "#prompt")
