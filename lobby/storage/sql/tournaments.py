"""Stores a tournament's results, which outlive it."""

from collections.abc import Collection
from datetime import UTC, datetime

import msgspec

from lobby.core.messages import TournamentResults
from lobby.models import Account, Lesson, Person, Player, Tournament


def record(all_results: list[TournamentResults]) -> None:
    """Runs in the transaction that changed them. One that closed before anyone had played leaves nothing."""
    for each in {each.id: each for each in all_results}.values():
        if each.closed and not each.results.rounds:
            Tournament.objects.filter(pk=each.id).delete()
            Lesson.objects.filter(pk=each.id).delete()
            continue
        fields = {
            "code": each.code,
            "name": each.results.options.name,
            "key": each.key,
            "created_at": datetime.fromtimestamp(each.created_at / 1000, UTC),
            "updated_at": datetime.fromtimestamp(each.at / 1000, UTC),
            "closed": each.closed,
            "results": msgspec.json.encode(each.results).decode(),
        }
        if not Tournament.objects.filter(pk=each.id).update(**fields):
            made = Tournament.objects.create(id=each.id, **fields)
            if each.school_class:
                Lesson.objects.create(tournament=each.id, school_class_id=each.school_class)
            for account in Account.objects.select_for_update().filter(pk=each.account or 0):
                made.organisers.add(account.person_id)
        if each.pupils:
            _link_pupils(each)


def _link_pupils(lesson: TournamentResults) -> None:
    """Results and games lead to a pupil by their `Player`. A page reports that too, but its request may be lost."""
    pupils = dict(lesson.pupils)
    if unlinked := pupils.keys() - set(Player.objects.filter(pk__in=pupils).values_list("pk", flat=True)):
        # Locked, or one who is being erased at this moment would fail the commit.
        persons = Person.objects.select_for_update(no_key=True).filter(pk__in=[pupils[each] for each in unlinked])
        there = set(persons.order_by("pk").values_list("pk", flat=True))
        rows = (Player(each, person_id=pupils[each], code=lesson.code) for each in unlinked if pupils[each] in there)
        Player.objects.bulk_create(rows, ignore_conflicts=True)


def mark_closed(codes: Collection[str]) -> None:
    """A quarantined tournament stores no last results. Left open, its row would be listed as live and never expire."""
    if codes:
        Tournament.objects.filter(closed=False, code__in=codes).update(closed=True)
