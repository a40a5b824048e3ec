"""Telnet players who ask for one card, and play with word decks, on a real server."""

import asyncio
import re
from random import Random

from lobby.agent import play
from tests.support.server import ROOT

IN_ROOM = r"in room (\w+),"
LACKS = r"^(.+): you hold .+, and lack (.+)\.$"


async def play_families(player):
    """Asks at random for what its lines say that it lacks."""
    rng, lacked = Random(0), []
    while not (line := (await player.until(".+"))[0]).startswith("The game is over"):
        assert not line.startswith(("Type ask", "For ", "Ask whom", "You have that", "You can only")), line
        if family := re.match(LACKS, line):
            lacked += [f"{member} of {family[1]}" for member in re.split(", | and ", family[2])]
        elif example := re.search("^Your turn.* like: (.*)", line):
            player.type(example[1])
        elif targets := re.search(r"^Your turn\. Ask (.*)\.", line):
            player.type(f"ask {rng.choice(re.split(', | or ', targets[1]))} for {rng.choice(lacked)}")
        elif not line.startswith("Remember"):
            lacked = []


async def test_happy_families_against_the_computer(server, telnet_client):
    ana = await telnet_client(server, "Ana")
    await ana.ask("play happy families hard", "^Playing by Happy Families rules.* Every card is dealt")
    await play_families(ana)
    assert re.search(rb"asked \w+ for the \w+ of (Clubs|Diamonds|Hearts|Spades) and got it\.", ana.received)
    assert b"Go Fish!" not in ana.received.partition(b"started")[2]


async def test_a_deck_of_families_with_an_agent_and_the_helper(server, telnet_client):
    ana = await telnet_client(server, "Ana")
    code = (await ana.ask("create", IN_ROOM))[1]
    await ana.ask("set deck no-such-deck", "^There is no such deck")
    await ana.ask(f"set deck {server.url}/decks/happy-families", "of the 13 families in the deck Happy Families")
    lines = []
    agent = asyncio.create_task(play(server.url, "hard", join=code, games=1, tell=lines.append))
    await ana.until("hard joined")
    ana.type("set ranks 6", "bot", "helper", "start")
    await asyncio.gather(play_families(ana), agent)
    assert any(re.search(r" asked \w+ for \S+ [\w -]+ \([\w ]+\)", line) for line in lines)


async def test_a_quiz(server, telnet_client):
    ana, ben = await telnet_client(server, "Ana"), await telnet_client(server, "Ben")
    await ben.ask(f"join {(await ana.ask('create', IN_ROOM))[1]}", IN_ROOM)
    ana.type("set deck animals", "set opener first", "set quiz type", "set leaver end", "start")
    await ana.until("you must type the other side")
    ask, word = (await ana.until("like: (ask Ben for (.*))")).groups()
    await ana.ask("answer perro", "^There is no question")
    await ana.ask(f"ask ana {word}", "yourself")
    await ana.ask(ask, rf"^What is the other side of {word}\? Type it\.")
    right = (await ana.ask("w", rf"^No, {word} is (.+)\. That cost you nothing"))[1]
    assert f'["{word}", "{right}"]' in (ROOT / "lobby/decks/starters/animals.toml").read_text("utf-8")
    await ana.ask("still wrong", "^No, ")
    await ana.ask("hand", "^You hold")
    await ana.ask(f" {right.upper()} ", "^Right!")
    await ben.until(f"^Ana asked you for {right}")
    assert b"wrong" not in ben.received
    ben.type("leave")
    assert f"{word} is {right}" in (await ana.until("^Words to practise: (.*)"))[1]


async def test_a_picture_is_picked_by_its_letter(server, telnet_client):
    ana = await telnet_client(server, "Ana")
    ana.type("create", "set deck animal-pictures", "set opener first", "set quiz type", "bot", "start")
    ask, word = (await ana.until("like: (ask .* for (.*))")).groups()
    offered = (await ana.ask(ask, rf"^What is the other side of {word}\? Type (a for .*)\."))[1]
    assert (await ana.ask(ask, r"Type (a for .*)\."))[1] == offered
    letters = {picture: letter for letter, picture in re.findall(r"(\w) for ([^;]+)", offered)}
    right = (await ana.ask("zebra", r"^No, .* is (.+)\. That"))[1]
    assert len(letters) == 4
    await ana.ask(letters[right].upper(), "^Right!")
