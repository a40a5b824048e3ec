"""A server that is down for many retries."""

import signal

from playwright.async_api import expect

from tests.support.server import FixedDealServer

RECORD_REASONS = """reason => {
  window.reasons = [];
  new MutationObserver(() => reasons.push(reason.textContent)).observe(reason, { subtree: true, characterData: true });
  setInterval(() => dispatchEvent(new Event("online")), 50);
}"""


async def test_an_outage_costs_few_failed_sockets_and_is_not_blamed_on_a_proxy(arrive, tmp_path):
    with FixedDealServer(tmp_path) as server:
        ana, sockets = await arrive(server.url), []
        await ana.open_room("Ana")
        server.stop(signal.SIGKILL)
        ana.page.on("websocket", lambda socket: sockets.append(socket))
        await ana["#connection-reason"].evaluate(RECORD_REASONS)
        await ana.sees("The server isn't answering.", "#connection-banner")
        for _ in range(6):
            await ana.page.wait_for_event("requestfailed")
        assert len(sockets) <= 1

        server.start()
        await expect(ana["body"]).to_have_attribute("data-connection", "live")
        assert not [reason for reason in await ana.page.evaluate("reasons") if "proxy" in reason]
