"""Games and results hold only a pupil's alias. This finds the real names that a visitor may see in their place."""

from collections.abc import Collection

from lobby.classes import roster
from lobby.models import Player, Pupil, SchoolClass
from lobby.people.visitors import Visitor


def of_class(school_class: str) -> dict[Pupil, str]:
    """In the order of the alphabet. Namesakes are told apart by their aliases, as in "Ana (Fox)"."""
    return {pupil: pupil.label for pupil in roster.pupils_of(SchoolClass(pk=school_class))}


def teaches(visitor: Visitor, school_class: str) -> bool:
    login = visitor.login
    return login is not None and SchoolClass.objects.filter(pk=school_class, teacher=login.account_id).exists()


def may_see(visitor: Visitor, school_class: str) -> bool:
    return any(each.school_class_id == school_class for each in visitor.pupils) or teaches(visitor, school_class)


def of_players(visitor: Visitor, players: Collection[str]) -> dict[str, str]:
    """By player id, for those who are the visitor's pupils or classmates."""
    classes = {each.school_class_id for each in visitor.pupils}
    if visitor.login:
        classes.update(visitor.login.account.classes.values_list("pk", flat=True))
    theirs = Player.objects.filter(pk__in=players, person__pupil__school_class__in=classes)
    rows = list(theirs.values_list("pk", "person", "person__pupil__school_class")) if classes else []
    names = {pupil.pk: name for each in {row[2] for row in rows} for pupil, name in of_class(each).items()}
    return {player: names[person] for player, person, _ in rows if person in names}
