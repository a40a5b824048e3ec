"""A deck's words are large enough to read, and whole, on every screen."""

from playwright.async_api import expect

from game.cards import RANKS
from tests.browser.tables import LONG_WORDS, longest_word_on_the_ace, playing, rewriting
from tests.browser.test_layout import all_in_sight
from tests.support.player import Player

LEAST_PX = {(320, 568): 12, (568, 320): 12, (390, 844): 13, (1920, 1080): 13.5}
PROJECTOR, LEAST_PX_ON_A_PROJECTOR = {"width": 1920, "height": 1080}, 22
ASK = {"type": "asked", "asker": "Ben", "target": "Ana", "rank": "A", "caught": 0, "automatic": None}
MEASURE = """(labels) => labels.filter((label) => label.checkVisibility({ visibilityProperty: true })).map((label) => {
  const text = label.firstChild, range = new Range();
  const whole = [...text.data.matchAll(/\\S+/g)].every(({ 0: word, index }) => {
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    const [box, ...more] = range.getClientRects(), around = label.closest(".tile, p").getBoundingClientRect();
    return !more.length && box.left >= Math.max(0, around.left) && box.right <= Math.min(innerWidth, around.right) + 1;
  });
  return { text: text.data, whole, px: parseFloat(getComputedStyle(label).fontSize) };
})"""


async def assert_readable(person, selector, least_px, count=None):
    visible = expect(person[selector].filter(visible=True))
    await (visible.to_have_count(count) if count else visible.not_to_have_count(0))
    words = await person[selector].evaluate_all(MEASURE)
    where = selector, person.page.viewport_size
    assert len(words) == count if count else words, where
    assert [word for word in words if word["px"] < least_px or not word["whole"]] == [], where


async def on_each_screen(person):
    for (width, height), least_px in LEAST_PX.items():
        await person.page.set_viewport_size({"width": width, "height": height})
        yield least_px


def with_six_books(game):
    return [player | {"books": [rank]} for player, rank in zip(game["players"], RANKS[7:], strict=True)]


async def test_a_full_tables_hand_books_hints_and_ask(arrive, server):
    ana, projector = await arrive(), await arrive(viewport=PROJECTOR)
    hints = [{"name": "Ben", "holds": ["2", "3"], "lacks": ["4"]}]
    public = {"players": with_six_books, "word_deck": longest_word_on_the_ace}
    shown = rewriting(ASK, **public, hints=hints, hand=[rank + "H" for rank in RANKS[:7]])
    await ana.page.route_web_socket("**/ws", shown)
    await projector.page.route_web_socket("**/ws", rewriting(ASK, **public))
    async with playing(ana, server, bots=4, deck=LONG_WORDS) as ben:
        await projector.visit(f"/r/{ben.room['code']}/tv")
        await projector.at("table")
        await ana.has_the_turn()
        async for least_px in on_each_screen(ana):
            await assert_readable(ana, "#hand .label", least_px, 7)
            await assert_readable(ana, ":is(#laid-books, .books) .label", least_px, 6)
            await assert_readable(ana, "#caption strong .term", least_px + 2, 1)
            await all_in_sight(ana, "#hand button, #opponents button, #laid-books, #caption")
            if least_px < 13.5:
                await expect(ana["#hand .holders:visible"]).to_have_count(2)
        await assert_readable(ana, ".hint .label", 18, 3)
        await assert_readable(projector, ":is(#laid-books, .books) .label", LEAST_PX_ON_A_PROJECTOR, 6)
        await assert_readable(projector, "#caption strong .term", 40, 1)


async def test_one_players_many_books_leave_the_caption_on_a_big_screen(arrive, server):
    def one_has_twelve(game):
        return [each | {"books": [] if seat else list(RANKS[:12])} for seat, each in enumerate(game["players"])]

    projector = await arrive(viewport={"width": 1280, "height": 720})
    await projector.page.route_web_socket("**/ws", rewriting(players=one_has_twelve))
    async with Player(server.ws, nickname="Ben") as ben:
        ben_asks_first = {"Configure": {"deck": LONG_WORDS, "rules": "classic"}}  # So the table stays still.
        await ben.do("CreateLobby", ben_asks_first, *[{"AddBot": {"level": "easy"}}] * 2, "StartGame")
        await projector.visit(f"/r/{ben.room['code']}/tv")
        await projector.at("table")
        await assert_readable(projector, ":is(#laid-books, .books) .label", 15, 12)
        await all_in_sight(projector, "#laid-books, #prompt")


async def test_the_result_and_the_replay(arrive, server, rng):
    ana = await arrive()
    async with playing(ana, server, deck=LONG_WORDS, rules={"ranks": 6, "book_size": 2}):
        await ana.play_to_the_end(rng)
    async for least_px in on_each_screen(ana):
        await assert_readable(ana, "#standings .label", least_px, 12)

    await ana.visit(await ana["#replay"].get_attribute("href"))
    async for _ in on_each_screen(ana):
        await ana["#position"].press("Home")
        await assert_readable(ana, "#hands .label", 12)
        await ana["#position"].press("End")
        await assert_readable(ana, ".laid .label", 12, 12)
