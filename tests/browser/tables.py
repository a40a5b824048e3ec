"""Tables at which one browser plays with programs, and the decks that they play with."""

import asyncio
import json
from contextlib import asynccontextmanager

from tests.support.player import Player

LONG_WORDS = {
    "name": "At home",
    "languages": ["es", "en"],
    "entries": [
        ["el electrodoméstico", "household appliance"],
        ["la mesita de noche", "bedside table"],
        ["el cepillo de dientes", "toothbrush"],
        ["la estantería", "bookshelf"],
        ["el lavavajillas", "dishwasher"],
        ["el despertador", "alarm clock"],
        ["la alfombra", "carpet"],
        ["el frigorífico", "refrigerator"],
        ["la almohada", "pillow"],
        ["el microondas", "microwave"],
        ["la aspiradora", "vacuum cleaner"],
        ["el sofá", "sofa"],
        ["la lámpara de pie", "standard lamp"],
    ],
}


@asynccontextmanager
async def playing(person, server, *, bots=0, **settings):
    """Seats the person, with the memory helper, at a table with Ben. He is the host, and asks whenever he can."""
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": settings}, *[{"AddBot": {"level": "easy"}}] * bots)
        await person.join(ben.room["code"], "Ana")
        await ben.do({"SetHelper": {"name": "Ana", "on": True}})
        await ben.until(lambda: ben.room["seats"][-1]["ready"])
        await ben.do("StartGame")
        asking = asyncio.create_task(ben.play())
        try:
            yield ben
        finally:
            asking.cancel()


def rewriting(last_event=None, **fields):
    """For `route_web_socket`: shows the page a game with these fields, since no deal is sure to give them."""

    def rewrite(text):
        frame = json.loads(text)
        if game := (frame.get("Update", {}).get("room") or {}).get("game"):
            game |= {name: value(game) if callable(value) else value for name, value in fields.items()}
            if last_event and (events := frame["Update"]["events"]):
                events[-1] = last_event | {"seq": events[-1]["seq"]}
        return json.dumps(frame)

    return lambda page: page.connect_to_server().on_message(lambda text: page.send(rewrite(text)))


def longest_word_on_the_ace(game):
    """For `rewriting`. A room deals its entries in any order, and a test of layout needs the same one each time."""
    if deck := game["word_deck"]:
        return deck | {"entries": sorted(deck["entries"], key=lambda entry: (max(map(len, entry[0].split())), entry))}
    return None
