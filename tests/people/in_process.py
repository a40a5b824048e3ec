"""Browsers and sockets for the tests that run the whole site on their own loop."""

import json
import re

from django.contrib.auth.models import User
from django.test import AsyncClient
from django.utils.html import strip_tags

from tests.support.server import PATIENCE_SECONDS
from tests.support.web import PASSWORD

REVOKED, RECONNECT = 4006, 4000


def words(response):
    main = re.sub(r"<script.*?</script>", "", re.search(r"<main.*</main>", response.text, re.DOTALL)[0])
    return " ".join(strip_tags(main.replace("</t", " </t")).split())


def twice(password):
    return {"new_password": password, "new_password_again": password}


class Device(AsyncClient):
    def __init__(self, address="127.0.0.1"):
        super().__init__()
        self._address = address

    async def request(self, **scope):
        return await super().request(**scope, client=[self._address, 0])

    async def send(self, page, **fields):
        return await self.post(f"/account/{page}", fields)

    async def read(self, page=""):
        return words(await self.get(f"/account/{page}"))

    async def sign_up(self, name="Ana", password=PASSWORD, **more):
        return await self.send("sign-up", username=name, **more, **twice(password))

    async def log_in(self, name="Ana", password=PASSWORD, **more):
        return await self.send("log-in", username=name, password=password, **more)

    async def logged_in(self):
        return (await self.get("/account/")).status_code == 200

    async def site(self, path="/new"):
        """What a page tells its script."""
        return json.loads(re.search(r'<script id="site"[^>]*>(.*?)</script>', (await self.get(path)).text)[1])

    async def door(self, code=""):
        return (await self.site(f"/r/{code}" if code else "/new"))["door"]

    async def token(self, code=""):
        door = await self.door(code)
        return [*door["people"], door["newcomer"]][0]["token"]

    async def remember(self, token, code, **details):
        return (await self.post("/api/people/remember", {"token": token, "code": code, **details})).json()

    async def own(self, person="", what="people/own"):
        return (await self.get(f"/api/{what}", headers={"X-Person": person})).json()

    async def pairing(self, secret, step=""):
        return (await self.post("/api/pairing/step", {"secret": secret, "step": step})).json()

    async def offer(self, person):
        return (await self.post("/api/pairing", {"person": person})).json().get("secret")

    async def make_key(self, label="laptop"):
        return re.search(r"gofish_\w+", (await self.send("agents", label=label)).text)[0]

    async def key_ids(self):
        return re.findall(r'name="key" value="(\d+)"', (await self.get("/account/agents")).text)


async def browser(address="127.0.0.1"):
    """A device that has seen a page, and so has its cookie."""
    await (device := Device(address)).get("/how-to-play")
    return device


async def signed_up(name="Ana"):
    device = await browser()
    assert (await device.sign_up(name)).status_code == 302
    return device


async def logged_in(name="Ana"):
    device = await browser()
    assert (await device.log_in(name)).status_code == 302
    return device


async def staff():
    device = Device()
    await User.objects.acreate_superuser("admin", password=PASSWORD)
    await device.post("/admin/login/", {"username": "admin", "password": PASSWORD})
    return device


async def close_code(socket):
    while (message := await socket.receive_output(PATIENCE_SECONDS))["type"] != "websocket.close":
        pass
    return message["code"]


async def refusal(socket, **hello):
    """The close code that is the only answer to this Hello."""
    await socket.send_json_to({"Hello": {"version": 1, **hello}})
    return (await socket.receive_output(PATIENCE_SECONDS)).get("code")


def last_room(frames):
    return [frame["Update"]["room"] for frame in frames if "Update" in frame][-1]


async def enter(connect, device, command, token=None, name=""):
    """As a tab does. The socket that it returns has the `room`, the `token` and the `person`."""
    socket = await connect()
    socket.token = token or await device.token(command.get("AskForSeat", "") if isinstance(command, dict) else "")
    if (await socket.hello(token=socket.token, nickname=name))["room"]:
        socket.room = await room_when(socket, bool)
    else:
        socket.room = last_room(await socket.command(f"enter {id(socket)}", command))
    socket.person = (await device.remember(socket.token, socket.room["code"], name=name)).get("person")
    return socket


async def room_when(socket, condition):
    while True:
        if (update := (await socket.next()).get("Update")) and condition(update["room"]):
            return update["room"]


async def play_out(socket, room):
    """Ask whenever it is our turn. Returns the finished game."""
    while not (game := room["game"])["result"]:
        if legal := game["legal"]["ranks"]:
            targets, turn = game["legal"]["targets"], game["turn"]
            ask = {"target_name": targets[turn % len(targets)], "rank": legal[turn % len(legal)]}
            hook = {"Hook": {**ask, "game": game["number"], "turn": turn}}
            room = last_room(await socket.command(f"{game['seal'][:16]} {turn}", hook))
        else:
            room = await room_when(socket, bool)
    return game
