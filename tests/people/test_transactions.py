"""SQLite has one write lock, and every move needs it, so no page may keep it for long."""

import pytest
from django.contrib.auth import base_user
from django.contrib.auth.models import User
from django.db import connection
from django.utils import timezone

from lobby.models import Account, Contestant, FinishedGame
from lobby.people import deletion
from tests.people.in_process import signed_up, staff
from tests.support.web import PASSWORD

GAMES = 2 * deletion.RESULTS_AT_ONCE + 1


@pytest.fixture
async def ana(connect):
    """With a long record, and a rival who has one game."""
    device, now = await signed_up(), timezone.now()
    await signed_up("Ben")
    record = '{"format": 1, "rules": "little", "players": ["Ana"], "deck": "", "moves": []}'
    game = await FinishedGame.objects.acreate(
        replay="abc", record=record, number=1, started_at=now, ended_at=now, automatic=[]
    )
    for name, games in (("Ben", 1), ("Ana", GAMES)):
        device.account = await Account.objects.aget(name=name)
        rows = [Contestant(game=game, seat=0, name=name, won=True, account=device.account) for _ in range(games)]
        await Contestant.objects.abulk_create(rows)
    return device


async def on_the_account_page(ana):
    return await ana.send("delete", password=PASSWORD)


async def in_admin(ana):
    return await (await staff()).post(f"/admin/auth/user/{ana.account.user_id}/delete/", {"post": "yes"})


async def from_admins_list(ana):
    fields = {"action": "delete_selected", "_selected_action": ana.account.user_id, "post": "yes"}
    return await (await staff()).post("/admin/auth/user/", fields)


@pytest.mark.parametrize("delete", [on_the_account_page, in_admin, from_admins_list])
async def test_an_account_is_deleted_in_short_transactions_with_pauses_between(ana, delete, monkeypatch):
    pauses = []

    def pause(seconds):
        pauses.append((connection.in_atomic_block, ana.account.results.count()))

    monkeypatch.setattr(deletion, "sleep", pause)
    assert (await delete(ana)).status_code == 302
    assert pauses == [(False, deletion.RESULTS_AT_ONCE + 1), (False, 1)]
    assert [account.name async for account in Account.objects.all()] == ["Ben"]
    assert [each.name async for each in Contestant.objects.exclude(account=None)] == ["Ben"]
    assert await Contestant.objects.acount() == GAMES + 1


async def test_a_deletion_that_dies_half_way_leaves_no_link_to_a_deleted_account_and_can_be_repeated(ana, monkeypatch):
    def die(seconds):
        raise InterruptedError

    with monkeypatch.context() as patch:
        patch.setattr(deletion, "sleep", die)
        with pytest.raises(InterruptedError):
            await on_the_account_page(ana)
    assert await ana.logged_in()
    await on_the_account_page(ana)
    assert not await Account.objects.filter(name="Ana").aexists()
    assert not await Contestant.objects.filter(account=ana.account.pk).aexists()


async def test_admin_hashes_a_new_users_password_outside_its_transaction(connect, monkeypatch):
    admin, make_password, in_transaction = await staff(), base_user.make_password, []

    def hash_password(password):
        if password:
            in_transaction.append(connection.in_atomic_block)
        return make_password(password)

    monkeypatch.setattr(base_user, "make_password", hash_password)
    fields = {"username": "Dee", "usable_password": "true", "password1": PASSWORD, "password2": PASSWORD}
    assert (await admin.post("/admin/auth/user/add/", fields)).status_code == 302
    assert in_transaction == [False]
    assert (await User.objects.aget(username="Dee")).check_password(PASSWORD)
