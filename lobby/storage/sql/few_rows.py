"""Changes a few rows at a time, since on SQLite every move waits for a write."""

from typing import Any

from django.db.models import QuerySet


def keys(rows: QuerySet[Any], most: int) -> list[Any]:
    return list(rows.order_by().values_list("pk", flat=True)[:most])


def delete(rows: QuerySet[Any], most: int) -> bool:
    """Returns whether there were any. A row that has stopped matching since it was read is kept."""
    if found := keys(rows, most):
        rows.filter(pk__in=found).delete()
    return bool(found)
