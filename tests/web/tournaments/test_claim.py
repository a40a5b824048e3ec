"""A tournament made in a logged-in browser is recorded for the account, although its socket is a guest's."""

import asyncio

from tests.people.holders import visitor_with_an_account
from tests.support.server import Server
from tests.support.web import Visitor
from tests.web.tournaments.test_on_a_server import Organiser


async def test_only_its_key_claims_a_tournament_and_the_first_account_keeps_it(tmp_path):
    with Server(tmp_path) as server:
        owner, other = await asyncio.to_thread(lambda: [visitor_with_an_account(server, n) for n in ("Ana", "Ben")])
        async with Organiser(server.ws) as teacher:
            await teacher.do("CreateTournament")
            results, key = teacher.tournament["results"], teacher.tournament["key"]

            def claim(visitor, key):
                return visitor.submit("/tournament/new", "/tournament/claim", results=results, key=key).status

            assert claim(Visitor(server.url), key) == 403
            claim(other, "0" * 32)
            claim(owner, key)
            claim(other, key)
            await teacher.do({"ConfigureTournament": {"name": "Stored again"}})
        assert "Stored again" in owner.get("/account/tournaments").text
        assert results not in other.get("/account/tournaments").text
