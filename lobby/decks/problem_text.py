"""Says what is wrong with a deck, in the user's language."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from lobby.protocol import decks, text
from lobby.protocol.decks import Problem, ProblemCode

_QUOTED_CHARACTERS = 50
_TEXTS: dict[ProblemCode, str] = {
    "no_name": gettext_noop("Give the deck a name."),
    "name_too_long": gettext_noop("A deck's name can have %(name_length)d characters at most."),
    "bad_language": gettext_noop("“%(word)s” isn't a language tag, such as es or pt-BR."),
    "too_few": gettext_noop("A deck needs at least %(least)d entries, and this has %(size)d."),
    "too_many": gettext_noop("Row %(row)d, “%(word)s”: a deck can have only %(most)d entries."),
    "too_large": gettext_noop("The deck has too much text. Split it in two."),
    "bad_columns": gettext_noop("Row %(row)d, “%(word)s”: every row needs the same number of cells: 1, 2 or 5."),
    "empty_cell": gettext_noop("Row %(row)d, “%(word)s”: a cell is empty."),
    "too_long": gettext_noop("Row %(row)d, “%(word)s”: a card can have %(cell_length)d characters at most."),
    "repeated": gettext_noop("Row %(row)d, “%(word)s”: this is there twice."),
    "too_few_second_sides": gettext_noop("A deck needs at least %(least)d different second sides."),
}


def describe(problem: Problem, rows: Sequence[int]) -> str:
    """`rows` has the number by which the user knows each entry."""
    return _(_TEXTS[problem.code]) % {
        "row": rows[problem.row - 1] if problem.row else 0,
        "word": shortened(problem.word),
        "size": len(rows),
        "least": decks.ENTRY_COUNTS[0],
        "most": decks.ENTRY_COUNTS[-1],
        "name_length": decks.NAME_LENGTH.characters,
        "cell_length": decks.CELL_LENGTH.characters,
    }


def shortened(word: str) -> str:
    """Enough of a cell to find it by."""
    characters = text.characters(text.clean(word[: text.LONGEST_TYPED]))
    return "".join(characters[:_QUOTED_CHARACTERS]) + "…" * (len(characters) > _QUOTED_CHARACTERS)
