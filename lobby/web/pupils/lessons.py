"""What a lesson's pages ask, beside their socket: real names, who is missing, and which pupil a device is.

The worker and its frames have aliases only, so each of these joins its answer to the class's rows.
"""

from hmac import compare_digest
from http import HTTPStatus

from asgiref.sync import async_to_sync
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from lobby.classes import real_names, waiting_devices
from lobby.core import messages
from lobby.people import devices, visitors
from lobby.protocol.text import read_code
from lobby.realtime.bus.gateway import Gateway
from lobby.web.people.api import Failure, json_view
from lobby.web.pupils import cards


@json_view
def under_way(request: HttpRequest) -> object:
    """For the home page: the code of each pupil's lesson, by their id."""
    pupils = visitors.of(request).pupils
    asked = messages.FindLessons([each.school_class_id for each in pupils])
    codes = async_to_sync(Gateway.current.call)(asked, dict[str, str]) if pupils else {}
    return {"lessons": {str(each.pk): codes[each.school_class_id] for each in pupils if each.school_class_id in codes}}


@require_POST
@json_view
def names(request: HttpRequest) -> object:
    """By alias, the real name of each pupil who has come in, and of no other. `key` is the big screen's."""
    lesson, key = _attendance(request), request.POST.get("key", "")
    has_key = compare_digest(key.encode(), lesson.screen_key.encode())
    if not (has_key or real_names.may_see(visitors.of(request), lesson.school_class)):
        raise Failure(HTTPStatus.NOT_FOUND)
    real = real_names.of_class(lesson.school_class)
    # Someone who was banned before their first game has only their ban, which has their alias.
    banned = {pupil.person.name: name for pupil, name in real.items() if has_key and pupil.person.name in lesson.banned}
    by_id = {pupil.pk: name for pupil, name in real.items()}
    return {"names": banned | {alias: by_id[pupil] for alias, pupil in lesson.pupils.items() if pupil in by_id}}


@require_POST
@json_view
def attendance(request: HttpRequest) -> object:
    """For the teacher alone. With `device`, it first says that this is `pupil`, or with no pupil turns it away."""
    lesson = _attendance(request)
    if not real_names.teaches(visitors.of(request), lesson.school_class):
        raise Failure(HTTPStatus.NOT_FOUND)
    real = real_names.of_class(lesson.school_class)
    waiting = waiting_devices.of_class(lesson.school_class).filter(pupil=None).select_related("device")
    if "device" in request.POST:
        ids = [each.pk for each in waiting.all() if str(each.pk) == request.POST["device"]]
        pupil = next((each for each in real if str(each.pk) == request.POST.get("pupil")), None)
        chosen = waiting.filter(pk__in=ids)
        if pupil is None:
            chosen.delete()
        elif not chosen.update(pupil=pupil, until=timezone.now() + waiting_devices.LIFE):
            raise Failure(HTTPStatus.CONFLICT, gettext("That device is no longer waiting."))
    return {
        "pupils": [
            {"id": str(each.pk), "name": name, "avatar": each.person.avatar, "present": each.pk in lesson.present}
            for each, name in real.items()
        ],
        "waiting": [{"id": str(each.pk), "number": each.number, "label": each.device.label} for each in waiting],
    }


@require_POST
@json_view
def wait(request: HttpRequest) -> object:
    """This device's number, which `ask` gives it. Once the teacher has answered, the device knows that pupil."""
    address = visitors.address_of(request)
    asked = messages.FindRoom(request.POST.get("code", ""), address)
    found = async_to_sync(Gateway.current.call)(asked, messages.Found)
    if found.refusal == "rate_limited":
        raise Failure(HTTPStatus.TOO_MANY_REQUESTS)
    if (lesson := found.tournament) is None or not lesson.school_class:
        raise Failure(HTTPStatus.NOT_FOUND, gettext("The lesson has closed."))
    own = waiting_devices.of_class(lesson.school_class).filter(device=visitors.of(request).device).first()
    if lesson.phase == "finished" and not (own and own.pupil):
        raise Failure(HTTPStatus.NOT_FOUND, gettext("The lesson is over."))
    if own is None and "ask" in request.POST:
        own = waiting_devices.add(lesson.school_class, devices.stored(request), address)
    if own is None or own.pupil is None:
        return {"number": own and own.number}
    answer = cards.admit(request, own.pupil)
    if "person" in answer:
        own.delete()
    return answer


def _attendance(request: HttpRequest) -> messages.Attendance:
    """A code that is no lesson's gets the same answer as a stranger does, so nothing here helps to guess one."""
    asked = messages.GetAttendance(read_code(request.POST.get("code", "")))
    lesson = async_to_sync(Gateway.current.call)(asked, messages.Attendance)
    if not lesson.school_class:
        raise Failure(HTTPStatus.NOT_FOUND)
    return lesson
