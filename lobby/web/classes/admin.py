"""Admin for classes, which an operator can find, read, export and erase. It never shows a pupil's code.

Pupils have no pages of their own here, since admin's log of actions would keep their names after an erasure.
"""

from collections import Counter

from asgiref.sync import async_to_sync
from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.html import format_html_join

from lobby.classes import roster
from lobby.models import SchoolClass
from lobby.realtime.bus.gateway import Unavailable
from lobby.realtime.revocation import REVOCATION_CHECKER
from lobby.web import erasure
from lobby.web.admin.read_only import ReadOnly
from lobby.web.admin.search import CaselessSearch
from lobby.web.classes.privacy_views import class_file
from lobby.web.rooms.admin import NO_WORKER


@admin.register(SchoolClass)
class ClassAdmin(ReadOnly, CaselessSearch, admin.ModelAdmin[SchoolClass]):
    list_display = ("name", "teacher", "size", "created_at", "used_on")
    list_select_related = ("teacher",)
    search_fields = ("name", "teacher__name", "pupils__name")
    search_help_text = "A class's name, its teacher's or a pupil's."
    date_hierarchy = "created_at"
    ordering = ("-created_at",)
    fields = (*list_display, "erased_on", "time_zone", "pupils_and_aliases", "homework_set")
    actions = ("export", "erase")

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

    @admin.action(description="Download all the data of the selected class", permissions=["view"])
    def export(self, request: HttpRequest, classes: QuerySet[SchoolClass]) -> HttpResponse | None:
        if len(classes) == 1:
            return class_file(request, classes[0])
        messages.error(request, "Select one class at a time.")
        return None

    def has_erase_permission(self, request: HttpRequest) -> bool:
        """Django's own deletion stays off: it runs in one transaction, and can't report a silent worker."""
        return request.user.has_perm("lobby.delete_schoolclass")

    @admin.action(description="Erase selected classes, or some of their pupils", permissions=["erase"])
    def erase(self, request: HttpRequest, classes: QuerySet[SchoolClass]) -> HttpResponse | None:
        listed = [(each, roster.pupils_of(each)) for each in classes]
        if "sure" not in request.POST:
            context = {**self.admin_site.each_context(request), "title": "What is to be erased?", "classes": listed}
            return TemplateResponse(request, "admin/lobby/schoolclass/erase.html", context)
        erased = Counter[str]()
        try:
            for school_class, pupils in listed:
                if school_class.pk in request.POST.getlist("class"):
                    erasure.erase_class(school_class)
                    self.log_change(request, SchoolClass(school_class.pk, name="A class"), "Erased.")
                    erased.update(classes=1, pupils=len(pupils))
                    continue
                for pupil in (each for each in pupils if str(each.pk) in request.POST.getlist("pupil")):
                    erasure.erase_person(pupil.person)
                    self.log_change(request, school_class, "Erased a pupil.")
                    erased.update(pupils=1)
        except Unavailable:
            messages.error(request, NO_WORKER)
        async_to_sync(REVOCATION_CHECKER.enforce)()
        messages.info(request, f"Classes erased: {erased['classes']}. Pupils erased: {erased['pupils']}.")
        return None
