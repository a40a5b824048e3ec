"""Admin search that ignores letter case in every alphabet, on every database.

Django's own uses `icontains`, which folds only ASCII on SQLite, and on PostgreSQL depends on the database's locale.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar

from django.db.models import Q, QuerySet
from django.http import HttpRequest

_LONGEST_SEARCH = 200
"""A database refuses a regular expression that is very long."""
_END_OF_CASED_LETTERS = 0x20000


class CaselessSearch:
    """Finds the rows in which each word is part of one of `search_fields`. Two words may match two related rows."""

    search_fields: ClassVar[Any]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        for word in search_words(search_term):
            in_any_field = containing(word, self.search_fields)
            queryset = queryset.filter(pk__in=queryset.model._default_manager.filter(in_any_field).values("pk"))
        return queryset, False


def containing(word: str, fields: Sequence[str]) -> Q:
    pattern = "".join(f"({'|'.join(map(re.escape, _cases(letter)))})" for letter in word)
    return Q(*((f"{field}__regex", pattern) for field in fields), _connector=Q.OR)


def search_words(typed: str) -> list[str]:
    return re.findall(r'[^\s,"]+', unicodedata.normalize("NFC", typed[:_LONGEST_SEARCH]))


def _cases(letter: str) -> Sequence[str]:
    return sorted({letter, letter.casefold(), *_letters_by_fold().get(letter.casefold(), ())})


@cache
def _letters_by_fold() -> dict[str, list[str]]:
    """`upper` and `lower` would miss some, such as the final form of the Greek sigma."""
    letters = defaultdict(list)
    for letter in map(chr, range(_END_OF_CASED_LETTERS)):
        if letter.casefold() != letter:
            letters[letter.casefold()].append(letter)
    return letters
