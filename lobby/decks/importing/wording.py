"""Says what is wrong with a deck or a list, and what reading left out or changed, in the user's language."""

from collections.abc import Sequence

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from lobby.decks.importing.grid import Note, Unreadable
from lobby.protocol import decks, text
from lobby.protocol.decks import Problem, ProblemCode

_QUOTED_CHARACTERS = 50
_PROBLEMS: dict[ProblemCode, str] = {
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
    "bad_media": gettext_noop("Row %(row)d, “%(word)s”: its picture or sound isn't on this server. Add it again."),
    "too_much_media": gettext_noop("The deck has too many pictures and sounds. Split it in two."),
    "form_too_long": gettext_noop("Row %(row)d, “%(word)s”: its form in the question is too long."),
    "bad_question": gettext_noop("The question needs {} where the word goes, once, as in “Do you have {}?”."),
    "sentence_too_long": gettext_noop("“%(word)s”: a question or a reply can have %(longest)d characters at most."),
}
_NOTES = {
    "hidden": gettext_noop("Hidden rows and columns were left out."),
    "values_only": gettext_noop("Hidden rows were read too, and numbers lost their format. Use xlsx to avoid that."),
    "sideways": gettext_noop("Each column was read as an entry, and is counted as a row."),
    "title": gettext_noop("Row %(row)d, “%(word)s”: left out as a title."),
    "heading": gettext_noop("Row %(row)d, “%(word)s”: left out as a heading."),
    "column": gettext_noop("A column was left out: “%(word)s”."),
    "cell": gettext_noop("Row %(row)d, “%(word)s”: left out, as it is outside the columns in use."),
    "numbering": gettext_noop("Row %(row)d, “%(word)s”, and those below: the numbers or bullets were left out."),
    "line_break": gettext_noop("Row %(row)d, “%(word)s”: its lines were joined."),
    "formatting": gettext_noop("Row %(row)d, “%(word)s”: formatting, pictures or sounds were left out."),
    "date": gettext_noop("Row %(row)d, “%(word)s”: the spreadsheet holds this as a date. Check that you meant one."),
    "formula": gettext_noop("Row %(row)d, “%(word)s”: a formula gave this error."),
}
_ERRORS = {
    "too_large": gettext_noop("This is too large to read. Copy just the words, and paste them or save them as CSV."),
    "row_too_long": gettext_noop("Row %(row)d, “%(word)s”: the row is too long. Put each entry on a row of its own."),
    "not_a_list": gettext_noop("This kind of file can't be read. Save it as xlsx, CSV or text, or paste its words."),
    "picture": gettext_noop("This is a picture, and not a list. Enter the words first, and then add their pictures."),
    "deck_file": gettext_noop("This is a deck file, and not a list. Open it as a new deck."),
    "bad_choice": gettext_noop("“%(word)s” isn't a choice."),
    "bad_encoding": gettext_noop("Row %(row)d, after “%(word)s”: the file isn't in this encoding. Choose another."),
    "no_such_sheet": gettext_noop("There is no sheet called “%(word)s”."),
    "unsolved_formula": gettext_noop("Row %(row)d, “%(word)s”: it has no result. Open the file, and save it again."),
}


class Message(msgspec.Struct):
    code: str
    row: int | None
    word: str
    text: str


def of_problem(problem: Problem, rows: Sequence[int]) -> Message:
    """`rows` has the number by which the user knows each entry."""
    row = rows[problem.row - 1] if problem.row else 0
    said = _filled_in(_PROBLEMS[problem.code], row, problem.word, size=len(rows))
    return Message(problem.code, problem.row, problem.word[: text.LONGEST_TYPED], said)


def of_note(note: Note) -> Message:
    return Message(note.code, note.row, shortened(note.word), _filled_in(_NOTES[note.code], note.row, note.word))


def of_error(error: Unreadable) -> str:
    return _filled_in(_ERRORS[error.code], error.row, error.word)


def _filled_in(template: str, row: int | None, word: str, **more: int) -> str:
    return _(template) % {
        "row": row,
        "word": shortened(word),
        "least": decks.ENTRY_COUNTS[0],
        "most": decks.ENTRY_COUNTS[-1],
        "name_length": decks.NAME_LENGTH.characters,
        "cell_length": decks.CELL_LENGTH.characters,
        "longest": decks.SENTENCE_LENGTH.characters,
        **more,
    }


def shortened(word: str) -> str:
    """Enough of a cell to find it by."""
    characters = text.characters(text.clean(word[: 4 * _QUOTED_CHARACTERS]))
    return "".join(characters[:_QUOTED_CHARACTERS]) + "…" * (len(characters) > _QUOTED_CHARACTERS)
