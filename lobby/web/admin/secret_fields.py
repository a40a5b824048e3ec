"""Admin for a model with fields that staff must not learn."""

from typing import Any, ClassVar, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

M = TypeVar("M", bound=Model)


class SecretFields(admin.ModelAdmin[M]):
    secret_fields: ClassVar[tuple[str, ...]]

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        return super().get_queryset(request).defer(*self.secret_fields)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """A list's URL may filter by any field, and `?key__startswith=` would give one away letter by letter."""
        return lookup.partition("__")[0] not in self.secret_fields and super().lookup_allowed(lookup, value, request)
