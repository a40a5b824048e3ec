"""Admin for staff and players. A player can be given a new password, deactivated or deleted, and nothing else."""

from collections.abc import Iterable
from typing import Any

from asgiref.sync import async_to_sync
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.forms import ModelForm
from django.http import HttpRequest

from lobby.models import Account, SchoolClass
from lobby.people import players
from lobby.realtime.bus.gateway import Unavailable
from lobby.realtime.revocation import REVOCATION_CHECKER
from lobby.web import erasure
from lobby.web.admin.search import CaselessSearch

SEAT_NOT_FREED = "The worker doesn't answer. They can no longer play, but a seat of theirs may stay taken for a while."
ONLY_DEACTIVATED = "The worker doesn't answer, so %s is only deactivated, and a seat may stay taken. Delete them again."

admin.site.unregister(User)


@admin.register(User)
class UserAdmin(CaselessSearch, auth_admin.UserAdmin[User]):
    list_display = ("username", "account", "is_staff", "is_active", "date_joined", "last_login")
    list_select_related = ("account",)
    search_fields = ("username", "account__name")

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        if hasattr(obj, "account"):
            return [(None, {"fields": ("username", "password", "is_active", "date_joined", "last_login")})]
        return super().get_fieldsets(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        return ("username", "date_joined", "last_login") if hasattr(obj, "account") else ()

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> User:
        if change:
            return super().save_form(request, form, change)
        # The form's own `save` hashes the password. That is slow, and on SQLite every move waits for this transaction.
        transaction.on_commit(form.save)
        form.instance.set_unusable_password()
        user: User = ModelForm.save(form, commit=False)
        return user

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        _disconnect_and_unseat(request, Account.objects.filter(user=obj, user__is_active=False))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The page of classes has an action of its own in place of deletion, which Django takes for a refusal."""
        listed, counts, lacking, protected = super().get_deleted_objects(objs, request)
        if request.user.has_perm("lobby.delete_schoolclass"):
            lacking.discard(str(SchoolClass._meta.verbose_name))
        return listed, counts, lacking, protected

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, User.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        def delete() -> None:
            for user in users:
                try:
                    for account in Account.objects.filter(user=user):
                        erasure.erase_person(account.person)
                except Unavailable:
                    User.objects.filter(pk=user.pk).update(is_active=False)
                    messages.warning(request, ONLY_DEACTIVATED % user)
                else:
                    User.objects.filter(pk=user.pk).delete()
            async_to_sync(REVOCATION_CHECKER.enforce)()

        users = list(queryset)
        transaction.on_commit(delete)  # Admin wraps the page in one transaction, and a deletion needs many short ones.


def _disconnect_and_unseat(request: HttpRequest, accounts: Iterable[Account]) -> None:
    def enforce() -> None:
        if not async_to_sync(REVOCATION_CHECKER.enforce)(*seated):
            messages.warning(request, SEAT_NOT_FREED)

    if seated := [player for account in accounts for player in players.rooms_of(account.person)]:
        transaction.on_commit(enforce)  # Until then other threads can't see the change, or write to SQLite.
