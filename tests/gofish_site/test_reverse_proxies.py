"""Behind nginx and Caddy, at a host's root and under a path."""

import asyncio
import json
from contextlib import ExitStack

import pytest

from lobby import agent
from lobby.decks.media.limits import MAX_PICTURE_BYTES
from tests.support.player import start_game
from tests.support.proxies import NGINX_PATIENCE_SECONDS, behind, caddy, nginx
from tests.support.server import PATIENCE_SECONDS
from tests.support.uploads import form
from tests.support.web import PASSWORD, Visitor, forwarded, make_admin

SETUPS = {
    "nginx": (nginx, ""),
    "caddy": (caddy, ""),
    "nginx-path": (nginx, "/fish"),
    "caddy-path": (caddy, "/Games/go-fish"),
}


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    with ExitStack() as running:
        yield {
            name: running.enter_context(behind(proxy, tmp_path_factory.mktemp(name), prefix))
            for name, (proxy, prefix) in SETUPS.items()
        }


@pytest.fixture(params=SETUPS)
def site(sites, request):
    return sites[request.param]


async def test_a_game_outlasts_a_silence_longer_than_the_proxys_time_out(sites):
    async def play(site):
        async with site.player() as ana, site.player(nickname="Ben") as ben:
            await start_game(ana, ben)
            await asyncio.sleep(NGINX_PATIENCE_SECONDS + 2)
            results = await asyncio.gather(ana.play(), ben.play())
        assert [result["reason"] for result in results] == ["all_books"] * 2
        assert (ana.connections, ben.connections) == (1, 1)

    await asyncio.gather(*map(play, sites.values()))


async def test_a_player_is_known_by_their_own_address_whatever_they_claim(site):
    async with site.player(local_addr=("127.0.0.7", 0), additional_headers=forwarded("192.0.2.66")):
        assert "peer=127.0.0.7" in site.server.log


def test_admin_logs_in_over_https(site):
    make_admin(site.server)
    visitor = site.visitor()

    assert visitor.log_in().headers["Location"] == f"{site.prefix}/admin/"
    page = visitor.get("/admin/")
    assert "Live rooms" in page.text
    assert f'<a href="{site.prefix}/">View site' in page.text
    assert visitor.get("/metrics").status == 404
    assert Visitor(site.server.url).get("/readyz").status == 200


def test_large_uploads_reach_the_server(site):
    headers, body = form(bytes(MAX_PICTURE_BYTES + 1), site.prefix)
    headers["Origin"] = site.url.removesuffix(site.prefix)
    answers = [site.visitor().get(path, headers, body) for path in ("/api/media", "/api/decks/import")]
    assert [json.loads(each.text)["code"] for each in answers] == ["picture_too_large", "not_a_deck_file"]


def test_https_is_demanded_only_of_a_host_that_is_all_ours(site):
    demand = site.visitor().get("/").headers["Strict-Transport-Security"]
    assert demand == (None if site.prefix else "max-age=31536000")


def test_every_cookie_is_secure_and_belongs_to_our_path(site):
    visitor = site.visitor()
    chosen = visitor.submit("/account/log-in", to="/language", language="en")
    visitor.submit("/account/sign-up", username="Ana", new_password=PASSWORD, new_password_again=PASSWORD)
    visitor.submit("/account/password", password=PASSWORD, new_password=PASSWORD, new_password_again=PASSWORD)

    assert chosen.headers["Location"] == f"{site.prefix}/"
    device = next(cookie.name[:15] for cookie in visitor.cookies if cookie.name.startswith("gofish-"))
    assert {(cookie.name, cookie.path, cookie.secure) for cookie in visitor.cookies} == {
        (name + site.prefix.replace("/", "."), f"{site.prefix}/", True)
        for name in (device, "csrftoken", "sessionid", "django_language", "messages")
    }
    assert "Your password is changed" in visitor.get("/account/").text
    assert "Your password is changed" not in visitor.get("/account/").text


def test_the_address_works_without_its_last_slash(sites):
    for site in (sites["nginx-path"], sites["caddy-path"]):
        assert site.visitor().get("").headers["Location"] in (f"{site.url}/", f"{site.prefix}/")


async def test_agents_meet_by_the_sites_address_and_an_invite_link(site, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(site.certificate))
    told = asyncio.Queue()
    async with asyncio.timeout(PATIENCE_SECONDS), asyncio.TaskGroup() as tasks:
        host = tasks.create_task(agent.play(f"{site.url}/", "easy", host=True, games=1, tell=told.put_nowait))
        invite = (await told.get()).split()[-1]
        assert invite.startswith(f"{site.url}/r/")
        guest = await agent.play(invite, "easy", games=1, tell=lambda line: None)
    assert len(host.result()) == len(guest) == 1
