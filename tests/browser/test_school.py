"""A server with the settings of `gofish example school.toml`."""

import tomllib

from playwright.async_api import expect

from tests.browser.test_accessibility import NARROW, check
from tests.support.server import ROOT, FixedDealServer, gofish

__all__ = ["check"]


async def test_pages_offer_only_what_is_allowed_and_a_teacher_erases_a_pupil(arrive, check, tmp_path):
    example = tomllib.loads((ROOT / "deploy/school.toml").read_text())
    chosen = {name: example[name] for name in ("sign_up", "guests_can_create", "listed_rooms", "chat", "contact")}
    with FixedDealServer(tmp_path, **chosen) as server:
        password = gofish("createaccount", "Ms Reed", **server.settings).stdout.strip()
        guest, teacher = [await arrive(server.url, viewport=NARROW) for _ in range(2)]
        await guest.play_the_computer()
        await guest.button("Menu").click()
        await expect(guest["#menu-dialog a[href='/privacy']"]).to_have_count(1)
        await expect(guest.button("Invite people")).to_have_count(0)
        await guest.visit()
        await expect(guest["#play-computer, #new-room"]).to_have_count(1)

        await teacher.visit("/tournament/new")
        await teacher["#account-needed + a"].click()
        await teacher["[name=username]"].fill("ms reed")
        await teacher["[name=password]"].fill(password)
        await teacher.button("Log in").click()
        await expect(teacher.button("Get a code")).to_be_visible()
        await teacher.visit()
        await teacher.button("New room").click()
        await teacher.at("waiting")
        await guest.join(teacher.code, "Ben")
        await teacher.menu("Room settings")
        await expect(teacher["#settings [name=chat] option"]).to_have_text(
            ["Ready-made phrases only", "Nothing: no chat"]
        )
        await expect(teacher["#settings [name=listed]"]).to_have_count(0)

        await teacher.visit("/classes")
        await teacher["[name=name]"].fill("Otters")
        await teacher["[name=pupils]"].fill(f"Ana\n{'W' * 50}")
        await teacher["main form button.primary"].click()
        await teacher.page.get_by_role("link", name="W" * 50).first.click()
        await teacher.page.get_by_role("link", name="Erase the pupil").click()
        await teacher["[name=sure]"].check()
        await check(teacher, "erasing a pupil")
        await teacher.button("Erase the pupil").click()
        await teacher.sees("The pupil is erased.")
        await expect(teacher["main"]).not_to_contain_text("WWW")
