import re

from django.contrib.auth.models import Permission, User
from django.utils.html import strip_tags

from lobby.models import FinishedGame, Tournament
from lobby.realtime.bus.gateway import Gateway
from tests.support.tournament import Lesson
from tests.web.tournaments.stored import made_up

LIST, ROOMS = "/admin/lobby/tournament/", "/admin/lobby/openroom/"


def test_tournaments_are_found_and_shown_without_their_key(table, admin_client):
    lesson = Lesson(table, 2, name="Élan <b>")
    lesson.play_round()
    made_up(["Ana", "Ben"])
    results, key = lesson.view["results"], lesson.view["key"]

    found = admin_client.get(LIST, {"q": "éLAN"})
    assert [each.id for each in found.context["cl"].result_list] == [results]
    detail = admin_client.get(f"{LIST}{results}/change/")
    for row in lesson.view["standings"]:
        assert "{place}{name}{points}{books}{games}".format(**row) in strip_tags(detail.text)
    for page in (found.text, detail.text):
        assert (f'href="/t/{results}"' in page, key in page, "Élan <b>" in page) == (True, False, False)
    for path in (f"{LIST}?key__startswith=", f"{ROOMS}?snapshot__contains=", "/admin/lobby/setasideroom/?journal="):
        assert admin_client.get(path + key[0]).status_code == 400


def test_deleting_needs_the_permission_a_confirmation_and_the_worker(table, client):
    lesson = Lesson(table, 2)
    lesson.play_round()
    staff = User.objects.create(username="staff", is_staff=True)
    staff.user_permissions.add(Permission.objects.get(codename="view_tournament"))
    client.force_login(staff, "django.contrib.auth.backends.ModelBackend")
    action = {"action": "delete_with_games", "_selected_action": lesson.view["results"]}

    client.post(LIST, action | {"sure": "yes"})
    staff.user_permissions.add(Permission.objects.get(codename="delete_tournament"))
    assert "Delete these tournaments?" in client.post(LIST, action).text
    Gateway.current.answers = False
    assert "The worker doesn" in client.post(LIST, action | {"sure": "yes"}, follow=True).text
    assert (Tournament.objects.count(), FinishedGame.objects.count()) == (1, 1)

    Gateway.current.answers = True
    assert "Tournaments deleted: 1." in client.post(LIST, action | {"sure": "yes"}, follow=True).text
    assert (Tournament.objects.count(), FinishedGame.objects.count(), table.state.directory.tournaments) == (0, 0, {})


def test_live_rooms_tell_tournaments_and_tables_apart_and_close_either(table, admin_client):
    def kinds():
        return dict(re.findall(r'field-code">(\w+)</td><td class="field-kind">(.*?)<', admin_client.get(ROOMS).text))

    def close(code):
        admin_client.post(ROOMS, {"action": "close_rooms", "_selected_action": code, "sure": "yes"})

    lesson, (ana,) = Lesson(table, 4, table_size=2, name="Friday"), table.room(1)
    lesson.order("StartRound")
    first, second = (each["code"] for each in lesson.view["tables"])
    of_it = f"Table of tournament {lesson.code}"
    assert kinds() == {ana.code: "Room", lesson.code: "Tournament: Friday", first: of_it, second: of_it}

    close(first)
    assert [each["done"] for each in lesson.view["tables"]] == [True, False]
    close(lesson.code)
    assert (kinds(), Tournament.objects.get().closed) == ({ana.code: "Room"}, True)
