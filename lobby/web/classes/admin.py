"""Admin for classes, which an operator can find and read. It never shows a pupil's code.

Pupils have no pages of their own here, since admin's log of actions would keep their names after an erasure.
"""

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from lobby.classes import roster
from lobby.models import SchoolClass
from lobby.web.admin.read_only import ReadOnly
from lobby.web.admin.search import CaselessSearch


@admin.register(SchoolClass)
class ClassAdmin(ReadOnly, CaselessSearch, admin.ModelAdmin[SchoolClass]):
    list_display = ("name", "teacher", "size", "created_at", "used_on")
    list_select_related = ("teacher",)
    search_fields = ("name", "teacher__name", "pupils__name")
    search_help_text = "A class's name, its teacher's or a pupil's."
    date_hierarchy = "created_at"
    ordering = ("-created_at",)
    fields = (*list_display, "erased_on", "time_zone", "pupils_and_aliases", "homework_set")

    def get_queryset(self, request: HttpRequest) -> QuerySet[SchoolClass]:
        return super().get_queryset(request).annotate(pupil_count=Count("pupils"))

    @admin.display(description="pupils", ordering="pupil_count")
    def size(self, school_class: SchoolClass) -> int:
        return int(vars(school_class)["pupil_count"])

    @admin.display(description="erased, if unused, on")
    def erased_on(self, school_class: SchoolClass) -> str:
        return roster.erased_on(school_class).isoformat()

    def pupils_and_aliases(self, school_class: SchoolClass) -> str:
        pupils = ((pupil.name, pupil.person.name) for pupil in roster.pupils_of(school_class))
        return format_html_join("", "<div><bdi>{}</bdi> ({})</div>", pupils)

    def homework_set(self, school_class: SchoolClass) -> str:
        homework = ((each.deck.read_deck().name, each.due_on) for each in school_class.homework.select_related("deck"))
        return format_html_join("", "<div><bdi>{}</bdi>, due on {}</div>", homework)
