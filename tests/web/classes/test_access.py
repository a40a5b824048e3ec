"""Every path under /classes, whoever added it, gives nothing to anyone but the class's teacher."""

import re

import pytest
from django.apps import apps
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from lobby.classes import codes
from lobby.models import Device, Lesson
from lobby.people import devices
from tests.support.classes import make_class, record_game, set_homework, teacher
from tests.support.web import PASSWORD

SECRETS = ("Zebedee", "Otters")
NOT_A_CLASS = ("classes", "classes/new")
UNCHANGED = ("SchoolClass", "Pupil", "ClassDeck", "Homework", "Lesson", "Answer", "SavedDeck", "Hold", "Tournament")


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def stored():
    return [list(apps.get_model("lobby", name).objects.order_by("pk").values()) for name in UNCHANGED]


@pytest.fixture
def paths(transactional_db):
    """With a real object in each parameter. A parameter that is new to this test fails it."""
    school_class, (pupil, _) = make_class(["Zebedee", "Ben"], "Otters")
    record_game(pupil, work := set_homework(school_class), missed=["dog"])
    Lesson.objects.create(tournament="a" * 24, school_class=school_class)
    values = {"class_id": school_class.id, "pupil_id": pupil.pk, "homework_id": work.id}
    under = [route for route in routes(get_resolver().url_patterns) if route.startswith("classes")]
    found = {
        "/" + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route).format(**values, format=format)
        for format in ("csv", "xlsx")
        for route in under
        if route not in NOT_A_CLASS
    }
    assert len(found) >= 18
    return school_class, pupil, sorted(found)


def test_a_stranger_another_teacher_and_a_pupil_get_nothing_and_change_nothing(paths):
    school_class, pupil, every = paths
    stranger, colleague, child = Client(), Client(), Client()
    colleague.post("/account/log-in", {"username": teacher("Mr Gil").name, "password": PASSWORD})
    own_class, _ = make_class(["Dev"], "Seals", teacher("Mr Gil"))
    device = child.get("/how-to-play").wsgi_request.visitor.device
    devices.hold(Device.objects.create(id=device, seen_on=timezone.localdate()), pupil.person)
    assert child.get("/how-to-play").wsgi_request.visitor.people == [pupil.person]
    form = {"name": "x", "pupils": "x", "quiz": "type", "flipped": 1, "games": 1, "due_on": timezone.localdate()}
    through_own_class = [
        path.replace(school_class.id, own_class.id) for path in every if re.search(r"/\w{12,}.*/\w{12,}", path)
    ]
    before = stored()

    for visitor, tried, status in ((stranger, every, 302), (child, every, 302), (colleague, every, 404)):
        for path in tried:
            for response in (visitor.get(path), visitor.post(path, form)):
                assert response.status_code == status, path
                assert status == 404 or response.url.startswith("/account/log-in?"), path
                assert not any(secret in response.text for secret in (*SECRETS, codes.written(pupil.code))), path
    for path in through_own_class:
        for response in (colleague.get(path), colleague.post(path, form)):
            assert response.status_code in (302, 404, 405), path
    for visitor in (stranger, child, colleague):
        assert "Otters" not in visitor.get("/classes").text
    assert [visitor.post("/classes/new", form).status_code for visitor in (stranger, child)] == [302, 302]
    assert stored() == before


def test_the_teacher_reaches_every_path_and_none_is_cached(paths, reed):
    for path in (*paths[2], "/classes", "/classes/new"):
        response = reed.get(path)
        assert response.status_code in (200, 302, 405), path
        assert not response.get("Location", "").startswith("/account"), path
        assert "no-store" in response["Cache-Control"], path


def test_admin_finds_a_class_by_a_pupil_and_never_shows_a_code(paths, admin_client):
    school_class, pupil, _ = paths
    listed = "/admin/lobby/schoolclass/"
    assert list(admin_client.get(listed, {"q": "zebedee"}).context["cl"].result_list) == [school_class]
    page = admin_client.get(f"{listed}{school_class.id}/change/").text
    assert ("Zebedee" in page, pupil.code in page, codes.written(pupil.code) in page) == (True, False, False)
    assert admin_client.get(listed, {"pupils__code__startswith": pupil.code[0]}).status_code == 400
