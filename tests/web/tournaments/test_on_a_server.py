"""On a real server: a backup with each database, and the pages in a browser."""

import signal
from contextlib import ExitStack

import pytest
from playwright.async_api import expect

from tests.browser.test_accessibility import NARROW
from tests.people.holders import page_token, visitor_with_an_account
from tests.support.player import Player, soon
from tests.support.server import Server, gofish
from tests.support.services import PostgreSQL
from tests.support.web import Visitor


class Organiser(Player):
    tournament = None

    def _take(self, name, payload):
        if name == "Tournament":
            self.tournament = payload
        super()._take(name, payload)

    async def play_a_round(self, *entrants, name=""):
        await self.do({"CreateTournament": {"name": name, "settings": {"rules": {"ranks": 6}}}})
        for entrant in entrants:
            await entrant.do({"JoinLobby": self.tournament["code"]})
        await self.do("StartRound", "EndRound")


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
async def test_a_backup_keeps_an_open_tournament_and_its_results_and_voids_its_running_table(tmp_path, database):
    with ExitStack() as stack:
        postgresql = stack.enter_context(PostgreSQL(tmp_path)) if database == "PostgreSQL" else None

        def empty_storage(name):
            return {"data_dir": tmp_path / name, **({"database_url": postgresql.new_database()} if postgresql else {})}

        server = stack.enter_context(Server(tmp_path, **empty_storage("old")))
        async with (
            Organiser(server.ws) as teacher,
            Player(server.ws) as ana,
            Player(server.ws, nickname="Íñigo") as ben,
        ):
            await teacher.play_a_round(ana, ben)
            await teacher.do("StartRound")
            path, key = f"/t/{teacher.tournament['results']}", teacher.tournament["key"]
            before = Visitor(server.url).get(f"{path}.csv").text
            assert gofish("backup", tmp_path / "backup.zip", **server.settings).returncode == 0
            server.stop(signal.SIGKILL)
            server.settings |= empty_storage("new")
            assert gofish("restore", tmp_path / "backup.zip", **server.settings).returncode == 0
            visitor = Visitor(server.start().url)

            assert visitor.get(f"{path}.csv").text == before
            await teacher.do("EndRound")
            header, *rows = before.splitlines()
            assert visitor.get(f"{path}.csv").text.splitlines() == [f"{header},round_2", *(f'{r},""' for r in rows)]
            assert (len(rows), visitor.get(path).text.count("Void")) == (2, 1)
            assert visitor.submit(f"{path}/delete", key=key).status == 200
            assert visitor.get(path).status == 404


async def test_the_pages_fit_a_phone_and_the_key_deletes_without_entering_any_url(arrive, check, tmp_path):
    with Server(tmp_path) as server:
        owner = visitor_with_an_account(server, "Teacher")
        async with (
            Organiser(server.ws, token=page_token(owner)) as teacher,
            Player(server.ws, nickname="W" * 20) as ana,
            Player(server.ws) as ben,
        ):
            await teacher.play_a_round(ana, ben, name="W" * 60)
        path, key = f"/t/{teacher.tournament['results']}", teacher.tournament["key"]
        person, requests = await arrive(server.url, viewport=NARROW), []
        person.page.on("request", lambda asked: requests.append(asked.url + asked.headers.get("referer", "")))

        await person.page.context.add_cookies(
            [{"name": c.name, "value": c.value, "url": server.url} for c in owner.cookies]
        )
        await person.visit("/account/tournaments")
        await check(person, "the account's tournaments")
        await person.page.context.clear_cookies()

        await person.visit(path)
        await expect(person["#delete"]).to_be_hidden()
        await person.visit(f"{path}#key={key}")
        await expect(person.page).to_have_url(server.url + path)
        await person.page.reload()
        await check(person, "results")
        await person["#delete"].click()
        await expect(person.page).to_have_url(f"{server.url}{path}/delete")
        await check(person, "deleting results")
        await person.button("Yes, delete them").click()
        await person.sees("The results are deleted")

        assert owner.get(path).status == 404
        assert key not in "".join(requests) + server.log


async def test_the_private_link_of_a_closed_tournament_leads_to_its_results_and_its_set_up(arrive, check, tmp_path):
    with Server(tmp_path, room_idle_seconds=1) as server:
        async with Organiser(server.ws) as teacher, Player(server.ws) as ana, Player(server.ws) as ben:
            await teacher.play_a_round(ana, ben, name="Friday")
            await teacher.do("EndTournament")
        code, key, results = (teacher.tournament[field] for field in ("code", "key", "results"))
        await soon(lambda: Visitor(server.url).get(f"/r/{code}").status == 404)
        person = await arrive(server.url, viewport=NARROW)
        await person.visit(f"/r/{code}/organise#key={key}")
        await expect(person.page).to_have_url(f"{server.url}/t/{results}")
        await person.page.get_by_role("link", name="Rounds that count").click()
        await person.page.get_by_label("Round 1").uncheck()
        await check(person, "rounds that count")
        await person.button("Save").click()
        await person.sees("Not counted")
        await person.page.get_by_role("link", name="Use this set-up again").click()
        await expect(person["#create-name"]).to_have_value("Friday")
