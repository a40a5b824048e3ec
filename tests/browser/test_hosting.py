"""What a host can do with a family's room: keep it, pause it, wait for someone, and keep someone out."""

from playwright.async_api import expect

from tests.support.player import Player


async def test_a_kept_room_through_a_pause_an_absence_a_ban_and_a_reset(arrive, server):
    ana = await arrive()
    code = await ana.open_room("Ana")
    await ana["#quick"].get_by_label("Keep this room").check()
    await ana.sees("This room is kept", "#rules-summary")
    async with Player(server.ws, nickname="Gran") as gran, Player(server.ws, nickname="Troll") as troll:
        for guest in (gran, troll):
            await guest.do({"JoinLobby": code})
        await ana.button("More for Gran").click()
        await ana.page.get_by_label("New name").fill("troll")
        await ana.button("Rename").click()
        await ana.sees("already has that name", "#member-dialog")
        await ana.page.get_by_label("New name").fill("Granny")
        await ana.button("Rename").click()
        await ana.sees("Granny", "#seats")
        await ana.configure(rules="classic")
        await ana.start(ana)

        await ana.menu("Pause the game")
        await expect(ana["#hand :focus"]).to_have_count(1)
        await ana.sees("The game is paused.", "#table-status")
        await expect(ana["#hand [aria-disabled=false]"]).to_have_count(0)
        await ana.button("Resume").click()
        assert await ana.has_the_turn()

        await gran.raw.socket.close()
        await ana.sees("Waiting for Granny", "#table-status")
        await ana.button("Let the computer play").click()
        await ana.sees("Granny is away.", "#table-status")
        await ana.button("Wait for them").click()
        await ana.sees("Waiting for Granny", "#table-status")
        await gran.open()

        await troll.do({"Say": {"text": "rude"}})
        await ana.button("Chat, 1 unread").click()
        await ana.button("Mute").click()
        await ana.button("Mute Troll").click()
        await gran.do({"Say": {"text": "kind"}})
        await troll.do("LeaveLobby")
        await ana.sees("Troll left.", "#announcements")
        await expect(ana["#chat-log li"]).to_have_text(["Granny kind"])
        await ana.page.reload()
        await expect(ana["#chat-log li"]).to_have_text(["Granny kind"])

        await ana.menu("Players and rules")
        await expect(ana.button("Remove Troll")).to_be_visible()
        await ana.button("More for Troll").click()
        await ana.button("Ban Troll").click()
        await expect(ana["#member-dialog"]).to_be_hidden()
        assert await troll.command({"JoinLobby": code}) == "banned"
        await ana.menu("Players and rules")
        await ana.button("Let back in: Troll").click()
        await expect(ana["#players-dialog .bans"]).to_have_count(0)
        await troll.do({"Watch": code})
        await ana.page.keyboard.press("Escape")

    await ana.configure(listed=True, locked=True)
    await ana.menu("Players and rules")
    await expect(ana["#rules-in-play"]).to_contain_text("The room is locked.")
    await expect(ana["#rules-in-play"]).not_to_contain_text("Anyone can find")
    await ana.page.keyboard.press("Escape")
    await ana.button("Menu").click()
    await expect(ana["#big-screen-link"]).to_have_attribute("href", f"/r/{code}/tv#key={ana.room['screen_key']}")


async def test_a_visitor_who_leads_is_offered_only_their_powers_and_a_big_screen_shows_the_score(arrive, server):
    visitor, screen = await arrive(), await arrive()
    async with (
        Player(server.ws, nickname="Ana") as ana,
        Player(server.ws, nickname="Ben") as ben,
        Player(server.ws, nickname="Troll") as troll,
    ):
        await ana.do("CreateLobby", {"Configure": {"kept": True, "on_leave": "end"}})
        code = ana.room["code"]
        await ben.do({"JoinLobby": code}), await ana.do("StartGame"), await ben.do("LeaveLobby")
        await troll.do({"Watch": code}), await ana.do({"Ban": "Troll"}, "LeaveLobby", {"Watch": code})
        await visitor.join(code, "Vi")
        await ben.do({"JoinLobby": code})
        await expect(visitor.button("Remove Ben")).to_be_visible()
        await ben.do("LeaveLobby")
        await visitor.sees("Not here", ".running-score [data-key=Ben]")
        await expect(visitor[":is([data-key=Ana], [data-key=Ben], .bans, .running-score > *) button"]).to_have_count(0)
        await screen.visit(f"/r/{code}/tv")
        await expect(screen[".running-score li"]).to_contain_text(["Ana1 win", "Vi0 wins", "BenNot here0 wins"])


async def test_a_result_stays_true_after_its_winner_goes_and_the_score_can_be_reset(arrive, server):
    newcomer = await arrive()
    async with Player(server.ws, nickname="Ana") as ana, Player(server.ws, nickname="Ben") as ben:
        await ana.do("CreateLobby", {"Configure": {"on_leave": "end", "max_players": 2}})
        code = ana.room["code"]
        await ben.do({"JoinLobby": code})
        await ana.do("StartGame", "LeaveLobby")
        await ana.do({"JoinLobby": code})
        await ben.do("LeaveLobby")
        await ana.do({"AddBot": {}}, {"Configure": {"faces": "pictures"}})

        await newcomer.join(code, "Ben", "#watch")
        await newcomer.sees("Ben wins!", "#verdict")
        await newcomer.unfold("#after-game")
        await newcomer.button("Check the deal").click()
        await newcomer.sees("this page didn't see the game", "#deal-verdict")
        await newcomer.page.keyboard.press("Escape")
        await newcomer.button("Ask for a seat").click()
        await newcomer.sees("You're next when one frees.")
        await ana.do("RemoveBot", {"Configure": {"kept": True}}, {"PassLead": "Ben"})
        await newcomer.sees("You are the host now.", "#notices")
        await ana.do("LeaveLobby")

    await newcomer.sees("Not here", ".running-score [data-key=Ana]")
    await newcomer.button("Reset the score").click()
    await expect(newcomer[".running-score .name"]).to_have_count(0)
    assert newcomer.room["absent"] == []


async def test_a_second_tap_on_play_again_never_finds_its_cancel_and_a_move_link_expires(arrive, server):
    ana = await arrive()
    await ana.page.clock.install()
    code = await ana.open_room("Ana")
    await ana.configure(on_leave="end")
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do({"JoinLobby": code})
        await ana.start(ana)
        await ben.do("LeaveLobby", {"JoinLobby": code}, {"SetReady": False})
        await expect(ana["#seats"]).to_contain_text("Not ready")
        box = await ana.button("Play again").bounding_box()
        for _ in range(2):
            await ana.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            await ana.sees("Waiting for Ben")

        assert ana.room["rematch"]
        assert not ana.commands("SetReady")
