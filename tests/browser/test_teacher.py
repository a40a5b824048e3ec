"""A teacher with no account goes from a deck's page to printed cards and homework, and then reads the progress."""

import json
import re
import sqlite3
import subprocess
from asyncio import to_thread
from contextlib import closing

from playwright.async_api import expect

from tests.browser.test_accessibility import NARROW, check
from tests.support.tools import require
from tests.support.web import PASSWORD

__all__ = ["check"]


def answer_every_word(server, name, *, right):
    with closing(sqlite3.connect(server.settings["data_dir"] / "gofish.sqlite3")) as database, database:
        pupil, homework, content = database.execute(
            "SELECT person_id, work.id, content FROM lobby_pupil JOIN lobby_homework work USING (school_class_id)"
            " JOIN lobby_classdeck copy ON copy.id = work.deck_id WHERE name = ?",
            [name],
        ).fetchone()
        database.executemany(
            'INSERT INTO lobby_answer (pupil_id, homework, deck, entry, game, "right", at)'
            " VALUES (?, ?, 'animals', ?, 'game', ?, datetime())",
            [(pupil, homework, entry["id"], right) for entry in json.loads(content)["details"]],
        )


async def test_from_a_deck_to_cards_homework_and_progress(arrive, check, server, tmp_path):
    lark = await arrive(viewport=NARROW, timezone_id="Pacific/Auckland")

    async def follow(name):
        await lark.page.get_by_role("link", name=name, exact=True).first.click()

    await lark.visit("/decks/animals")
    await lark["[name=quiz]"].select_option("type")
    await follow("Set as homework")
    await follow("Make an account")
    for field, value in (("username", "Ms Lark"), ("new_password", PASSWORD), ("new_password_again", PASSWORD)):
        await lark[f"[name={field}]"].fill(value)
    await lark.button("Make my account").click()
    await lark["[name=name]"].fill("Otters")
    await lark["[name=pupils]"].fill(f"Name\n1. Quill, Zoe\n2. Quill, Yan\n3. Quill, Yan\n4. Q, {'W' * 58}")
    await lark.button("Make the class").click()
    await expect(lark["[name=quiz][value=type]"]).to_be_checked()
    await expect(lark["[name=time_zone]"]).to_have_value("Pacific/Auckland")
    await lark.page.get_by_label("One game").check()
    await check(lark, "the homework's form")
    await lark.button("Set the homework").click()
    await lark.sees("0 of 4 done")

    await follow("Print the cards")
    card = lark["#pupil-cards li"].filter(has_text="Zoe Quill")
    await card.screenshot(path=tmp_path / "card.png")
    read = await to_thread(subprocess.run, [require("zbarimg"), "-q", tmp_path / "card.png"], capture_output=True)
    assert (
        read.stdout.decode().strip() == f"QR-Code:{server.url}/pupil#{await card.locator('.pupil-code').inner_text()}"
    )

    answer_every_word(server, "Zoe Quill", right=True)
    answer_every_word(server, "Yan Quill", right=False)
    await follow("Back to the class")
    await lark.sees("1 of 4 done")
    await expect(lark["#struggling"]).to_contain_text(re.compile(r"Yan Quill \(\w+\)"))
    await expect(lark.page.get_by_role("cell", name="Missed in the last game. 0 of 1 right").first).to_have_text("✗")
    await check(lark, "the class's page")
    whole = await lark["#grid td[class^=level]"].all_text_contents()
    await lark.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert await lark[".printed-part"].count() > 1
    assert sorted(await lark[".printed-part td[class^=level]"].all_text_contents()) == sorted(whole)
    await lark.page.evaluate("dispatchEvent(new Event('afterprint'))")
    await lark.button("Set these as homework").click()
    await lark.sees("8 words")
    await follow("Zoe Quill")
    await lark.sees("week by week")
    await check(lark, "a pupil's page")
