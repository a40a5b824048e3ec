"""The teacher's forms."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lobby.classes import name_lists, roster
from lobby.decks.importing.grid import Unreadable
from lobby.models import Homework, Pupil, SchoolClass
from lobby.protocol.decks import Cell, WordDeck, without_picture
from lobby.web.accounts.forms import CleanTextField

LONGEST_TIME = timedelta(days=366)
"""From setting homework to its due date."""
SHOWN_OF_A_LONG_NAME = 30


class NameField(CleanTextField):
    def __init__(self, label: Any, **attributes: str) -> None:
        super().__init__(label, roster.NAME_LENGTH.characters, autocomplete="off", **attributes)

    def validate(self, value: str) -> None:
        super().validate(value)
        if not roster.NAME_LENGTH.allows(value):  # Some letters are many code points.
            raise forms.ValidationError(gettext("That name is too long."))


class NameListField(forms.Field):
    def __init__(self) -> None:
        # A browser's spelling check may send the names to its maker.
        widget = forms.Textarea({"rows": 8, "dir": "auto", "spellcheck": "false", "autocomplete": "off"})
        about = _("One on each line, or pasted from a register or a spreadsheet. First names are enough.")
        missing = {"required": _("Type or paste at least one name.")}
        super().__init__(label=_("Pupils' names"), help_text=about, widget=widget, error_messages=missing)

    def to_python(self, value: Any) -> list[str]:
        try:
            names = name_lists.read(str(value or ""))
        except Unreadable:
            raise forms.ValidationError(gettext("That list is too long.")) from None
        if long := next((name for name in names if not roster.NAME_LENGTH.allows(name)), None):
            problem = gettext("“%(name)s…” is too long for a name. Put each pupil on a line of their own.")
            raise forms.ValidationError(problem, params={"name": long[:SHOWN_OF_A_LONG_NAME]})
        return names


class PageForm(forms.Form):
    def __init__(self, request: HttpRequest, **initial: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, initial=initial, label_suffix="")


class ClassNameForm(PageForm):
    name = NameField(_("The class's name"))


class NewClassForm(ClassNameForm):
    pupils = NameListField()


class AddPupilsForm(PageForm):
    pupils = NameListField()
    size = forms.IntegerField(required=False, widget=forms.HiddenInput)


class PupilNameForm(PageForm):
    name = NameField(_("Name"))


class HomeworkForm(PageForm):
    flipped = forms.TypedChoiceField(
        label=_("Which side is in their hand?"), coerce=lambda side: side == "1", widget=forms.RadioSelect
    )
    quiz = forms.ChoiceField(
        label=_("How do they answer?"),
        choices=[("pick", _("Pick the other side")), ("type", _("Type the other side"))],
        widget=forms.RadioSelect,
    )
    due_on = forms.DateField(label=_("Due date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    games = forms.TypedChoiceField(
        label=_("It is done when each word has been right first time in…"),
        choices=[(1, _("One game")), (2, _("Two games")), (3, _("Three games"))],
        coerce=int,
        widget=forms.RadioSelect,
    )
    pupils = forms.TypedMultipleChoiceField(
        label=_("Tick whom it is for. With nobody ticked, it is for everyone."),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, request: HttpRequest, school_class: SchoolClass, deck: WordDeck, like: Homework) -> None:
        """`like` has the first values. If it is saved, it is the homework that is being changed."""
        self._today, self._saved = school_class.today, not like._state.adding
        super().__init__(
            request,
            flipped=int(like.flipped),
            quiz=like.quiz,
            games=like.games,
            due_on=like.due_on,
            pupils=[pupil.pk for pupil in like.pupils.all()] if self._saved else [],
        )
        self._pupils = roster.pupils_of(school_class)
        first, second = map(_as_shown, deck.details[0].cells)
        sides = gettext("They see “%(shown)s”, and give “%(answer)s”")
        self._offer(
            "flipped",
            [(0, sides % {"shown": first, "answer": second}), (1, sides % {"shown": second, "answer": first})],
        )
        self._offer("pupils", [(pupil.pk, pupil.label) for pupil in self._pupils])

    def clean_due_on(self) -> date:
        """Homework that is being changed may already be past."""
        due_on: date = self.cleaned_data["due_on"]
        if due_on < self._today - (LONGEST_TIME * 10 if self._saved else timedelta()):
            raise forms.ValidationError(gettext("That date has passed."))
        if due_on > self._today + LONGEST_TIME:
            raise forms.ValidationError(gettext("That is more than a year away."))
        return due_on

    def clean_pupils(self) -> list[Pupil] | None:
        return [pupil for pupil in self._pupils if pupil.pk in self.cleaned_data["pupils"]] or None

    def _offer(self, name: str, choices: Sequence[tuple[int, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices


def _as_shown(cell: Cell) -> str:
    if not cell.hide_word:
        return cell.text
    return (
        f"🖼️ {without_picture(cell.text)}"
        if cell.picture
        else cell.text.removesuffix(without_picture(cell.text)).strip()
    )


def new_token() -> str:
    """For a hidden field, which tells a form that is sent twice from the same form filled in twice."""
    return secrets.token_hex(16)


def submission_id(school_class: SchoolClass, request: HttpRequest) -> str:
    """The same for a repeat of a request, and unguessable."""
    fields = sorted(field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken")
    return hashlib.sha256(ascii((school_class.id, request.get_full_path(), fields)).encode()).hexdigest()[:24]


def note_time_zone(request: HttpRequest, school_class: SchoolClass) -> None:
    """The page's script puts the browser's in a hidden field. One that this server doesn't know is ignored."""
    try:
        zone = ZoneInfo(request.POST.get("time_zone", "")[:64]).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return
    if zone != school_class.time_zone:
        school_class.time_zone = zone
        school_class.save(update_fields=["time_zone"])
