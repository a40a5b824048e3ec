"""An Arabic page runs from the right, and what has an order of its own keeps it."""

from itertools import pairwise

from playwright.async_api import expect

from tests.browser.tables import rewriting
from tests.support.player import Player

RANKS = "23456789TJQKA"
FROM_THE_LEFT = """(element) => {
  const [texts, range, drawn] = [document.createTreeWalker(element, NodeFilter.SHOW_TEXT), new Range(), []];
  while (texts.nextNode())
    for (let at = 0; at < texts.currentNode.length; at++) {
      range.setStart(texts.currentNode, at);
      range.setEnd(texts.currentNode, at + 1);
      const { x, width } = range.getBoundingClientRect();
      if (width) drawn.push([x, String(range)]);
    }
  return drawn.sort(([a], [b]) => a - b).map(([, character]) => character).join("");
}"""
"""One line's characters as they are drawn, so that an Arabic word comes out backwards."""


async def test_codes_cards_and_names_stay_in_order(server, arrive):
    ana = await arrive(locale="ar", viewport={"width": 1366, "height": 700})
    await ana.visit("/pupil")
    await expect(ana["html"]).to_have_css("direction", "rtl")
    await expect(ana["input.code"]).to_have_css("direction", "ltr")  # Or "234-ABC-567" is typed out of order.
    await ana.page.route_web_socket("**/ws", rewriting(hand=[*(f"{rank}H" for rank in RANKS), "AS"]))
    async with Player(server.ws, nickname="2 Ben!") as ben, Player(server.ws, nickname="نور B!") as nour:
        await ben.do("CreateLobby", {"Configure": {"rules": {"opener": "first_seat"}}})
        code = ben.room["code"]
        await nour.do({"JoinLobby": code}, {"SetReady": True})
        await ana.join(code, "Ana")
        await ben.until(lambda: len(ben.room["seats"]) == 3 and ben.room["seats"][-1]["ready"])
        await ben.do("StartGame")
        ask = {"target_name": nour.nickname, "rank": ben.game["legal"]["ranks"][0]}
        await ben.do({"Hook": ask | {"game": ben.game["number"], "turn": ben.game["turn"]}})

        sentence = ana["#caption :has(> [translate=no] ~ [translate=no])"].first
        assert "!B رون ىلإ 2 Ben!" in await sentence.evaluate(FROM_THE_LEFT)
        assert await ana[".code-chip [translate=no]"].evaluate(FROM_THE_LEFT) == code.upper()

        boxes = [await ana[f"#hand [data-rank='{rank}']"].bounding_box() for rank in RANKS]
        assert all(left["x"] + left["width"] <= right["x"] + 1 for left, right in pairwise(boxes))
        assert await ana["#hand .count"].evaluate(FROM_THE_LEFT) == "×2"
        await ana["#hand [data-rank='7']"].press("ArrowRight")
        await expect(ana["#hand [data-rank='8']"]).to_be_focused()
