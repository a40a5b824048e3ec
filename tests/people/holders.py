"""Account holders on a real server: at a browser, or fetching its pages."""

import json
import re

from playwright.async_api import expect

from tests.support.web import PASSWORD, Visitor


async def follow(person, link):
    await person.page.get_by_role("link", name=link).click()


async def sign_up(person, name):
    await person.visit()
    await follow(person, "Log in")
    await follow(person, "Make an account")
    await person.page.get_by_label("Your name").fill(name)
    await person.page.get_by_label("New password").fill(PASSWORD)
    await person.page.get_by_label("The same password again").fill(PASSWORD)
    for guest in await person.page.get_by_label("I am ").all():
        await guest.check()
    await person.button("Make my account").click()
    await person.sees(name, "#who")


async def log_in(person, name):
    await expect(person["h1"]).to_have_text("Log in")
    await person.page.get_by_label("Your name").fill(name)
    await person.page.get_by_label("Password").fill(PASSWORD)
    await person.button("Log in").click()


async def make_key(person, label):
    await person.visit("/account/agents")
    await person.page.get_by_label("What is the key for?").fill(label)
    await person.button("Make a key").click()
    return await person["#new-key"].inner_text()


def visitor_with_an_account(server, name):
    visitor = Visitor(server.url)
    fields = {"username": name, "new_password": PASSWORD, "new_password_again": PASSWORD}
    assert visitor.submit("/account/sign-up", **fields).status == 302
    return visitor


def page_token(visitor, code=""):
    """That of whoever the device knows, or else a newcomer's."""
    door = json.loads(
        re.search(r'<script id="site"[^>]*>(.*?)</script>', visitor.get(f"/r/{code}" if code else "/new").text)[1]
    )["door"]
    return [*door["people"], door["newcomer"]][0]["token"]


def remember(visitor, token, code, **details):
    return json.loads(visitor.submit("/new", "/api/people/remember", token=token, code=code, **details).text)
