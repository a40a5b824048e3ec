import asyncio
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from lobby.models import SignUp
from lobby.people import expiry
from lobby.web import housekeeping

pytestmark = pytest.mark.django_db(transaction=True)


async def test_what_has_expired_goes_a_few_rows_at_a_time_and_the_rest_stays(monkeypatch):
    monkeypatch.setattr(expiry, "AT_ONCE", 2)
    now = timezone.now()
    for number, at in enumerate([now + timedelta(minutes=1), *[now - timedelta(days=2)] * 3]):
        await Session.objects.acreate(pk=f"s{number}", expire_date=at)
        sign_up, attempt = await SignUp.objects.acreate(), await AccessAttempt.objects.acreate(failures_since_start=1)
        await SignUp.objects.filter(pk=sign_up.pk).aupdate(at=at)
        await AccessAttempt.objects.filter(pk=attempt.pk).aupdate(attempt_time=at)
    assert await housekeeping._step(expiry.forget_sessions)
    assert await Session.objects.acount() == 2
    await housekeeping.run_once()
    assert [await model.objects.acount() for model in (Session, SignUp, AccessAttempt)] == [1, 1, 1]


async def test_a_job_that_fails_stops_no_other_and_is_tried_again(monkeypatch, caplog):
    runs, twice, loop = [], asyncio.Event(), asyncio.get_running_loop()

    def locked():
        raise OperationalError("database is locked")

    def sound():
        runs.append(True)
        if len(runs) == 2:
            loop.call_soon_threadsafe(twice.set)
        return False

    monkeypatch.setattr(housekeeping, "JOBS", [locked, lambda: 1 / 0, sound])
    monkeypatch.setattr(housekeeping, "FIRST_SECONDS", 0)
    monkeypatch.setattr(housekeeping, "EVERY_SECONDS", 0)
    task = asyncio.create_task(housekeeping.run_regularly())
    await asyncio.wait_for(twice.wait(), 30)
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
    assert [record.levelname for record in caplog.records[:4]] == ["WARNING", "ERROR"] * 2
