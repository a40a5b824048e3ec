"""Who a browser is, and how it gets into a room."""

from playwright.async_api import expect

from tests.people.holders import follow
from tests.support.player import Player
from tests.support.server import FixedDealServer
from tests.support.web import PASSWORD

BLOCK_STORAGE = """for (const area of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("Access is denied", "SecurityError"); } });
}"""


async def offered_rooms(person):
    await person.visit()
    await expect(person["#your-seats"]).not_to_have_attribute("aria-busy", "true")
    return await person["#your-seats a"].evaluate_all("links => links.map(link => link.href.slice(-5))")


async def test_signing_up_from_the_table_takes_the_seat_and_the_games_along(arrive, server):
    ana = await arrive()
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": {"rules": "classic", "on_leave": "end"}})
        first = ben.room["code"]
        await ana.join(first, "Ana")
        await ben.do("StartGame")
        await ana.at("table")
        assert await offered_rooms(ana) == [first]
        await ben.play(to_turn=1)
        await ben.do("LeaveLobby")
    assert await offered_rooms(ana) == [], "the game is over, and nobody has stayed"
    await ana.unfold("#record")
    await ana.sees("Won against Ben", "#recent")

    await ana.play_the_computer("Ana", rules="classic")
    await ana.has_the_turn()
    code, hand = ana.code, await ana.hand()
    other_tab = await ana.new_tab()
    await ana.button("Menu").click()
    await follow(ana, "Log in or make an account")
    await follow(ana, "Make an account")
    await ana.page.get_by_label("I am Ana, and keep what is mine 1 room, 1 game").check()
    await ana.page.get_by_label("Your name").fill("Anita")
    for label in ("New password", "The same password again"):
        await ana.page.get_by_label(label).fill(PASSWORD)
    await ana.button("Make my account").click()
    await ana.page.wait_for_function("() => sessionStorage['gofish.seat']?.includes('login.')")
    await ana.has_the_turn()
    assert (ana.code, await ana.hand()) == (code, hand)

    await other_tab.visit("/account/")
    await other_tab.sees("Won against Ben", "#past-games")
    await follow(other_tab, "Change password")
    await other_tab.page.get_by_label("Your password").fill(PASSWORD)
    for label in ("New password", "The same password again"):
        await other_tab.page.get_by_label(label).fill(PASSWORD + "2")
    async with ana.page.expect_websocket():
        await other_tab.button("Change password").click()
    await ana.has_the_turn()

    await other_tab.button("Log out").click()
    await ana.sees("You have been logged out")
    assert code not in await offered_rooms(ana)
    await expect(ana["#record"]).to_be_hidden()


async def test_a_game_tab_follows_a_sign_up_in_another_and_the_account_can_take_back_cards_that_it_left(arrive, server):
    ana = await arrive()
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": {"rules": "classic"}})
        code = ben.room["code"]
        await ana.join(code, "Ana")
        await ben.do("StartGame", {"Configure": {"locked": True}})
        await ana.at("table")
        hand = await ana.hand()
        home = await ana.new_tab()
        await home.visit("/account/sign-up")
        await expect(home["input:checked"]).to_have_count(0)  # It might be her parent who is signing up.
        await home.page.get_by_label("I am Ana").check()
        await home.page.get_by_label("Your name").fill("Annie")
        for label in ("New password", "The same password again"):
            await home.page.get_by_label(label).fill(PASSWORD)
        await home.button("Make my account").click()
        await ana.page.wait_for_function("() => sessionStorage['gofish.seat']?.includes('login.')")
        await ana.at("table")

        async with ana.page.expect_event("dialog") as question:
            await ana.menu("Leave")
        assert "The computer will play your cards" in (await question.value).message
        await follow(ana, f"Back to room {code.upper()} as Ana")
        await ana.at("table")
        assert await ana.hand() == hand


async def test_a_kept_room_for_a_child_is_offered_after_leaving_and_its_lock_admits_only_its_own(arrive):
    ana, stranger = await arrive(), await arrive()
    await ana.visit()
    await ana.page.evaluate("localStorage['gofish.narration'] = false")
    await ana.unfold("#computer")
    await ana["[name=level]"].select_option("hard")
    await ana["[name=rules]"].select_option("classic")
    await ana.page.get_by_label("For a child who can't read yet").check()
    await expect(ana["[name=level]"]).to_have_value("hard")
    code = await ana.open_room("Ana")
    await ana.configure(kept=True, locked=True)
    await ana.menu("Leave")
    await ana.sees("Got any sevens?")

    await stranger.visit(f"/join?code=({code}?fbclid=x).")
    await stranger.sees("This room is locked.")
    await stranger.sees("Join the game", "#join-screen h1")
    await expect(stranger["#nickname"]).to_be_hidden()

    await follow(ana, f"Back to room {code.upper()} as Ana")
    await ana.at("waiting")
    assert [ana.room["settings"][each] for each in ("rules", "faces", "chat")] == ["little", "pictures", "phrases"]
    await ana.button("Menu").click()
    await expect(ana["#narration"]).to_be_checked()
    await stranger.visit(f"/r/{code}/tv.#key={ana.room['screen_key']}")
    await stranger.at("waiting")


async def test_a_full_room_queues_and_someone_put_out_returns_only_by_a_tap_and_not_if_banned(arrive, server):
    ana = await arrive()
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": {"max_players": 2}}, {"AddBot": {"level": "easy"}})
        code = ben.room["code"]
        await ana.visit(f"/r/{code}.")
        await ana["#nickname"].fill("Ana")
        await ana.button("Ask for a seat").click()
        await ana.at("waiting")
        await ben.do("RemoveBot")
        await ana.visit()
        await ben.do({"Kick": "Ana"}, {"AddBot": {"level": "easy"}}, "StartGame")
        await ana.page.go_back()
        await ana.sees("The host freed your seat.")
        await ana.button("Join again as Ana").click()
        await ana.at("table")

        await ben.do({"Ban": "Ana"})
        await ana.sees("The host has banned you", "#gone")
        await ana.visit(f"/r/{code}")
        await ana.sees("The host has banned you", "#gone")


async def test_the_big_screen_returns_after_its_grace_through_the_lock_but_not_after_a_kick(arrive, tmp_path):
    with FixedDealServer(tmp_path, grace_seconds=1) as server:
        screen, sockets, online = await arrive(server.url), [], [True]

        async def network(socket):
            if online:
                sockets.append((socket, socket.connect_to_server()))
            else:
                await socket.close()

        await screen.page.route_web_socket("**/ws", network)
        async with Player(server.ws, nickname="Ben") as ben:
            await ben.do("CreateLobby")
            await screen.visit(f"/r/{ben.room['code']}/tv")
            await screen.at("waiting")
            await ben.do({"Configure": {"locked": True}})
            online.clear()
            for end in sockets[0]:
                await end.close()
            await ben.until(lambda: not ben.room["watchers"])
            online.append(True)
            await screen.page.evaluate("dispatchEvent(new Event('online'))")
            await ben.until(lambda: ben.room["watchers"])

            await ben.do({"Configure": {"locked": False}}, {"Kick": "Big screen"})
            await screen.at("gone")
            await screen.page.reload()
            await screen.button("Watch again").click()
            await screen.at("waiting")


async def test_with_storage_blocked_rooms_open_and_survive_a_reload_and_a_change_of_language(arrive):
    ana = await arrive(double_taps=True)
    await ana.page.add_init_script(BLOCK_STORAGE)
    await ana.visit()
    await ana["#nickname"].fill("Ana")
    await ana.button("New room").press("Enter")
    await ana.at("waiting")
    code = ana.code
    await ana.page.reload()
    await ana.sees("Ana", "#seats")
    await ana.button("Menu").click()
    await ana.unfold("#menu-dialog details:not(.languages)")
    await ana.choose_language("Español")
    await expect(ana["html"]).to_have_attribute("lang", "es")
    await ana.sees("Ana", "#seats")
    assert ana.code == code

    await ana.page.context.clear_cookies(name="django_language")
    await ana.page.go_back()
    await ana.page.get_by_label("For a child who can't read yet").press("Space")
    await ana.button("Play the computer").press("Enter")
    await ana.at("table")
    assert (ana.room["you"], ana.room["game"]["faces"], ana.room["rules"]["book_size"]) == ("Ana", "pictures", 2)
