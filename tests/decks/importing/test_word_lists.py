"""Reading pasted lists. Entries are written here with "|" between cells and " / " between entries."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import asdict

from lobby.decks.importing import delimited, layout
from lobby.decks.importing.grid import MAX_ROWS, Choices, Decisions, Unreadable

PAIRS = [("sun", "sol"), ("moon", "luna"), ("star", "estrella"), ("sky", "cielo"), ("sea", "mar"), ("day", "día")]
WORDS = [word for word, _ in PAIRS]
FAMILIES = [(f"{word}s", *(f"{word} {size}" for size in ("tiny", "small", "big", "huge"))) for word in WORDS]


def read(pasted, **choices):
    deck, rows = layout.read(delimited.read(pasted, decisions := Decisions(Choices(**choices))), decisions)
    noted = sorted(decisions.notes, key=by_row)
    return SimpleNamespace(**asdict(deck), rows=rows, notes=noted, questions=decisions.doubts)


def by_row(note):
    return note.row or 0


def answers(pasted, **choices):
    """The entries that each way of answering its questions leads to. With no question, there is one way."""
    reading = read(pasted, **choices)
    for name, candidates in reading.questions.items():
        return [entries for each in candidates for entries in answers(pasted, **choices, **{name: each})]
    return [list(reading.entries)]


def check(pasted, expected):
    assert list(expected) in answers(pasted)


def lines(form, entries=PAIRS, between="\n"):
    """`form` has {0} and {1} for the cells, {n} for the entry's number and {a} for its letter."""
    return between.join(form.format(*entry, n=n, a=chr(96 + n)) for n, entry in enumerate(entries, 1))


def entries(written):
    return tuple(tuple(entry.split("|")) for entry in written.split(" / "))


def notes(reading):
    return [tuple(note) for note in reading.notes]


TABBED, ONE_COLUMN = lines("{0}\t{1}"), lines("{0}")


@pytest.mark.parametrize(
    "form",
    [
        *(
            f"{{0}}{between}{{1}}"
            for between in ("\t", ",", ", ", ";", " ; ", "|", " - ", " – ", "—", "- ", "=", " = ")
        ),
        *(
            f"{{0}}{between}{{1}}"
            for between in (": ", "：", "，", "、", "،", "；", " / ", " -> ", " → ", "    ", "\u3000", "\t\t")
        ),
        '"{0}","{1}"',
        '"{0}" , "{1}"',
        "“{0}” - “{1}”",
        "{0},{1},,",
        "\t{0}\t{1}\t",
        "| {0} | {1} |",
        "{n}\t{0}\t{1}",
        "{n},{0},{1}",
        "2{n};{0};{1}",
        "{n}.\t{0}\t{1}",
        "{n}. {0} - {1}",
        "{n}.\t{0} – {1}",
        "{n}) {0}\t{1}",
        "({n}) {0} = {1}",
        "{n} {0}\t{1}",
        "{n} - {0} - {1}",
        "{a}) {0}: {1}",
        "- {0} - {1}",
        "•\t{0} – {1}",
        "* **{0}**: {1}",
        "<b>{0}</b>&nbsp;\t<div>{1}</div>[sound:{0}.mp3]",
        "{0}\t{1}\tnoun",
        "{0}\tnoun\t{1}",
        "{0};{1};The {0} is a word that we met on page {n} of the book, in spring.",
        "{0},{1},Example: the {0} - or {1}",
        "{0}\t{1}\tnoun\tunit 4\tThe {0}.",
        "{0}\n{1}\n",
        "{0}\t{1}\n",
        *("{0}-{1}", "{0} {1}", "{0} ({1})", "{0} ....... {1}", "{0}____{1}"),
    ],
)
def test_two_sides_however_they_are_written(form):
    check(lines(form), PAIRS)


@pytest.mark.parametrize(
    "pasted",
    [
        *(lines("{0}\t{1}", between=end) for end in ("\r\n", "\r", "\u2028", ";")),
        lines("{0},{1}", between=";"),
        lines("{0}\t{1}", [(" - ".join(PAIRS[n]), " - ".join(PAIRS[n + 1])) for n in (0, 2, 4)]),
        "Word,Meaning\n" + lines("{0},{1}", PAIRS[:3]) + "\nMeaning,Word\n" + lines("{0},{1}", PAIRS[3:]),
        lines("{0} - {1}", between=", "),
        "\ufeffsep=;\r\n" + lines("{0};{1}") + "\n;" * 5000,
        "```csv\n" + lines("{0},{1}") + "\n```",
        "| Thing | Cosa |\n|---|:--|\n" + lines("| {0} | {1} |"),
        "#separator:Semicolon\n#html:false\n#guid column:1\n#tags column:4\n" + lines("x{a}{n};{0};{1};{a}"),
        "#separator:tab\n#columns:Mine\tYours\n" + TABBED,
        "# Exported: today\n# Source: a site\nEnglish,Spanish\n" + lines("{0},{1}"),
        "Night sky,\n,\nValues,\nenglish,spanish\n" + lines("{0},{1}"),
        "Unit 4 - The sky\n" + lines("{0} - {1}"),
        "The sky, by night\n\n" + lines("{0}, {1}"),
        "The sky\n" + TABBED,
        "Ours\tTheirs\nWord\tMeaning\n" + TABBED,
        "Name:\tDate:\n\nWord\tMeaning\n" + TABBED,
        "Week 1\n" + lines("{0}\t{1}", PAIRS[:3]) + "\n\nWeek 2\n" + lines("{0}\t{1}", PAIRS[3:]),
        "Term,Definition\n" + lines("{0},{1}", PAIRS[:3]) + "\nTerm,Definition\n" + lines("{0},{1}", PAIRS[3:]),
        "No.\tWord\tTranslation\tNotes\n" + lines("{n}\t{0}\t{1}\tsee {0}"),
        "Rank\tThing\tCosa\n" + lines("{n}\t{0}\t{1}"),
        ",front,back\n" + lines("{n},{0},{1}"),
        "Word,Pronunciation,Translation\n" + lines("{0},/{0}/,{1}"),
        "English,Spanish,French,German,Italian\n" + lines("{0},{1},f{0},g{0},i{0}"),
        *(
            f"{heading}\n{TABBED}"
            for heading in (
                "Wort\tÜbersetzung",
                "ingles\tespanol",
                "Английский\tИспанский",
                "単語\t意味",
                "English word\tSpanish (Mexico)",
                "Palabra en inglés\tTraducción",
                "Side 1\tSide 2",
                "New word\tWhat it means",
                "Word\tPalabra",
                "English\tKlingon",
                "THING\tCOSA",
            )
        ),
    ],
)
def test_what_surrounds_a_list_is_no_entry(pasted):
    check(pasted, PAIRS)


@pytest.mark.parametrize(
    "pasted",
    [
        ONE_COLUMN,
        ", ".join(WORDS),
        *(lines(form) for form in ("{0}\t{1}", "{0},{1}", "{0};{1}", "{0} - {1}", "{n}. {0}: {1}", "{n}\t{0}\t{1}")),
        "English\tSpanish\n" + TABBED,
        "Unit 4\n\nWord,Translation,Notes\n" + lines("{0},{1},see {0}"),
        lines("{0}\t{1}\t{2}\t{3}\t{4}", FAMILIES),
        *(lines(form) for form in ("the {0}", "{1} (m)", "der {0}, -e", "🐶 {0}", "{a}. {0}")),
    ],
)
def test_a_clean_list_asks_nothing(pasted):
    assert (len(read(pasted).entries), read(pasted).questions) == (6, {})


@pytest.mark.parametrize(
    ("pasted", "name"),
    [
        ("Thing\tCosa\n" + TABBED, "first_row"),
        ("back\tespalda\n" + TABBED, "first_row"),
        (lines("{0}\t{1}\tf{0}"), "columns"),
        (lines("{n}\t{0}"), "columns"),
        (lines("{n} {0}"), "numbering"),
        (lines("{0}::{1}"), "separator"),
        (lines("{0} - {1}", PAIRS[:4]) + "\nsea\nday", "separator"),
        ("sun, moon, star,\nsky, sea, day", "entry_separator"),
    ],
)
def test_weak_evidence_brings_one_question(pasted, name):
    assert list(read(pasted).questions) == [name]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("<!-- anki --><span style='a>b'>sol</span>", "sol"),
        ("<ruby>日<rt>ひ</rt></ruby>", "日"),
        ("el {{c1::sol::star}}", "el sol"),
        ("sol<br>astro<style>b {}</style>", "sol astro"),
        ("<b>2</b> &lt; 3 &amp; 4", "2 < 3 & 4"),
    ],
)
def test_formatting_leaves_only_the_words(cell, words):
    assert read(TABBED.replace("sol", cell)).entries[0] == ("sun", words)


def test_phrases_between_empty_lines_are_pairs_though_each_has_two_words():
    phrases = tuple((f"{front} {front}s", f"{back} {back}s") for front, back in PAIRS)
    reading = read(lines("{0}\n{1}\n", phrases))
    assert (reading.entries, reading.questions) == (phrases, {})


def test_a_comma_that_only_one_row_has_stays_in_its_cell():
    assert read(lines("{0},{1}") + "\nbig,grande, gran").entries == (*PAIRS, ("big", "grande, gran"))


@pytest.mark.parametrize(
    "pasted",
    [
        *(
            lines(form)
            for form in ("{0},", "{n}\t{0}", "{n}.{0}", "{n}、{0}", "{n} - {0}", "{a}. {0}", "\t{0}", "{0}\n")
        ),
        *(lines("{0}", between=between) for between in (", ", ",", "\t", "; ", "、", " ")),
        lines("{n}. {0}", between=", "),
        "sun, moon, star,\nsky, sea, day",
        "Our words: " + ", ".join(WORDS),
        "Nature\n" + ", ".join(WORDS),
        "Nature\n" + lines("{n}. {0}"),
        *(
            f"{title}\n{ONE_COLUMN}"
            for title in (
                "Nature\n",
                "Words",
                "Farm animals",
                "Class 4B\nMrs Lee\n",
                "night sky\n",
                "Spelling list",
                "Lección 3",
                "to learn:",
                "English",
            )
        ),
        "sun\n\nmoon\nstar\nsky\nsea\nday",
        "#,Word,Notes\n" + lines("{n},{0},see {1}"),
    ],
)
def test_one_side_however_it_is_written(pasted):
    check(pasted, [(word,) for word in WORDS])


@pytest.mark.parametrize(
    "pasted",
    [
        lines("{0}\t{1}\t{2}\t{3}\t{4}", FAMILIES),
        lines("{0}, {1}, {2}, {3}, {4}", FAMILIES),
        lines("{n}. {0}: {1}, {2}, {3}, {4}", FAMILIES),
        lines("{n};{0};{1};{2};{3};{4}", FAMILIES),
        lines("{0}\n{1}\n{2}\n{3}\n{4}\n", FAMILIES),
        "Category,A,B,C,D\n" + lines("{0},{1},{2},{3},{4}", FAMILIES),
        "Familia,Carta 1,Carta 2,Carta 3,Carta 4,Notas\n" + lines("{0},{1},{2},{3},{4},see {0}", FAMILIES),
    ],
)
def test_families(pasted):
    check(pasted, FAMILIES)


@pytest.mark.parametrize(
    "first",
    [
        ("word", "palabra"),
        ("question", "pregunta"),
        ("back", "espalda"),
        ("name", "nombre"),
        ("sentence", "frase"),
        ("NATO", "OTAN"),
        ("New York",),
        ("English", "inglés"),
        ("Spanish", "Spanisch"),
        ("Monday", "lunes"),
        ("London", "Londres"),
        ("lesson", "lección"),
        ("Vocabulary", "vocabulario"),
        ("TV", "TV"),
        ("#", "almohadilla"),
        ("word",),
        ("Monday",),
        ("vocabulary",),
    ],
)
def test_a_first_entry_is_never_left_out_without_asking(first):
    rest = PAIRS if len(first) == 2 else [(word,) for word in WORDS]
    check("\n".join(map("\t".join, [first, *rest])), [first, *rest])


@pytest.mark.parametrize(
    ("heading", "shape"),
    [
        ("Familia,A,B,C,D", "Familia número {0},🐶 miembro a{0},🐱 miembro b{0},🐰 miembro c{0},🐹 miembro d{0}"),
        ("Question,Answer", "Question {0},Answer {0}"),
        ("Word,Translation", "Word {0},Translation {0}"),
        ("Term,Definition", "Term {0},Definition {0}"),
    ],
)
def test_a_row_is_no_heading_if_the_rest_have_its_shape(heading, shape):
    rows = [shape.format(number) for number in range(8)]
    for above in ([], [heading]):
        check("\n".join(above + rows), [tuple(row.split(",")) for row in rows])


@pytest.mark.parametrize("between", ["\t", ",", ";", " = ", ": "])
@pytest.mark.parametrize(
    "written",
    [
        "1|one / 2|two / 3|three / 4|four / 5|five / 6|six",
        "0|null / 1|eins / 2|zwei / 3|drei / 4|vier / 5|fünf",
        "1|один / 2|два / 3|три / 4|четыре / 5|пять / 6|шесть",
        "1|一 (yī) / 2|二 (èr) / 3|三 (sān) / 4|四 (sì) / 5|五 (wǔ) / 6|六 (liù)",
        "1|I / 2|II / 3|III / 4|IV / 5|V / 6|VI",
        "11|once / 12|doce / 13|trece / 14|catorce / 15|quince / 16|dieciséis",
        "one|1 / two|2 / three|3 / four|4 / five|5 / six|6",
        "English|inglés / French|francés / German|alemán / Greek|griego / Welsh|galés / Irish|irlandés",
        "up|down / front|back / in|out / hot|cold / wet|dry / old|new",
        "A|apple / B|ball / C|cat / D|dog / E|egg / F|fish",
        "1. Mai|May Day / 3. Oktober|Unity / 24. Dezember|Eve / 1. Januar|New Year / 6. Januar|Kings / 1. April|Fools",
    ],
)
def test_content_that_looks_like_numbering_or_a_heading_is_kept(written, between):
    check(written.replace(" / ", "\n").replace("|", between), entries(written))


@pytest.mark.parametrize("between", ["\t", ",", ";", " = ", "="])
@pytest.mark.parametrize("sum_", ["{n} + 7", "{n} - 1", "{n} x 3", "{n}×3", "{n}2 : 2", "{n}/8", "-{n} + 9", "{n}"])
@pytest.mark.parametrize("heading", ["", "Reckon{}Outcome\n"])
def test_sums_keep_both_sides(sum_, between, heading):
    sums = tuple((sum_.format(n=n), str(n + 10)) for n in range(1, 7))
    check(heading.format(between) + lines(f"{{0}}{between}{{1}}", sums), sums)


@pytest.mark.parametrize(
    "written",
    [
        "Yes, I do. / No, I don't. / Well, maybe. / Oh, no! / Hi, Tom! / Sorry, what?",
        "Stop, thief / Oh, dear / Come in / Sit down / Thank you, sir / Go on",
        "Yes, please / No, thanks / Hello, there / Oh, dear / Well, well / Sorry, sir",
        "1,000 / 2,000 / 3,000 / 4,000 / 5,000 / 6,000",
        "0,5 / 0,25 / 0,75 / 1,5 / 2,5 / 0,1",
        "9 - 1 / 8 - 2 / 7 - 3 / 6 - 4 / 5 - 5 / 4 - 0",
        "1:00 / 2:15 / 3:30 / 4:45 / 5:00 / 6:15",
        "1.5 / 2.5 / 3.5 / 4.5 / 5.5 / 6.5",
        "1 / 2 / 3 / 4 / 5 / 6",
        "1 o'clock / 2 o'clock / 3 o'clock / 4 o'clock / 5 o'clock / 6 o'clock",
        "1. Advent / 2. Advent / 3. Advent / 4. Advent / 1. Mai / 2. Mai",
        "twenty-one / twenty-two / T-shirt / e-mail / x-ray / yo-yo",
        "-ing / -ed / -er / -est / -ly / -ful",
        "Week 1 / Week 2 / Week 3 / Week 4 / Week 5 / Week 6",
        "English / Maths / Science / Art / Music / History",
        "<b> / </b> / <br> / a<b / &amp; / <p>",
        "A. Lincoln / J. Adams / G. Washington / T. Jefferson / J. Madison / J. Monroe",
    ],
)
def test_punctuation_inside_words_splits_nothing(written):
    check(written.replace(" / ", "\n"), entries(written))


def test_quotes_protect_a_cell_and_a_stray_one_swallows_nothing():
    pasted = '"yes, sir","sí; señor"\n"to be","ser\nestar"\n"a ""b""",c\n"open,abierto\n12" ruler,regla\n"x","y"'
    reading = read(pasted)
    assert reading.entries == entries(
        'yes, sir|sí; señor / to be|ser estar / a "b"|c / "open|abierto / 12" ruler|regla / x|y'
    )
    assert (reading.rows, notes(reading)) == ([1, 2, 3, 4, 5, 6], [("line_break", 2, "to be, ser estar")])


@pytest.mark.parametrize("form", ["{0}\t{1}", "{0},{1}", "{0}, {1}", "{0}; {1}", "{0} - {1}", "{n}, {0}, {1}"])
@pytest.mark.parametrize("count", [3, 5])
def test_a_short_table_is_not_made_into_more_words(form, count):
    check(lines(form, PAIRS[:count]), PAIRS[:count])


def test_a_row_that_lacks_a_side_is_kept_and_one_with_a_further_dash_is_whole():
    assert read("cloud\t\n" + TABBED + "\nRain").entries == (("cloud", ""), *PAIRS, ("Rain", ""))
    assert read(lines("{0} - {1}") + "\nto be - ser - estar").entries[-1] == ("to be", "ser - estar")


def test_a_chosen_space_splits_a_line_only_as_often_as_most():
    pasted = "1 un\n2 deux\n3 trois\n4 quatre\n5 cinq\n21 vingt et un"
    assert read(pasted, separator="space").entries[-1] == ("21", "vingt et un")


def test_a_plural_ending_is_no_dash():
    assert read(lines("{0}, -s - {1}")).entries[0] == ("sun, -s", "sol")


def test_all_that_is_left_out_is_noted_with_its_row():
    body = lines("{n}. {0}\t{1}\tnoun").replace("mar\tnoun", "<i>mar</i>\tnoun\tor la mar")
    reading = read(f"Unit 4\n\nEnglish\tEspañol\tType\n{body}\n\t\t\tthe end")
    assert (reading.name, reading.languages, reading.rows) == ("Unit 4", ("en", "es"), [4, 5, 6, 7, 8, 9])
    assert notes(reading) == [
        ("column", None, "Type, noun, noun, noun…"),
        ("title", 1, "Unit 4"),
        ("heading", 3, "English, Español, Type"),
        ("numbering", 4, "1. sun"),
        ("formatting", 8, "5. sea, mar, noun, or la mar"),
        ("cell", 8, "or la mar"),
        ("cell", 10, "the end"),
    ]


@pytest.mark.parametrize(
    ("pasted", "choices", "first"),
    [
        (lines("{0}, {1}"), {"separator": "none"}, ("sun, sol",)),
        (lines("{0} {1}"), {"separator": "space"}, ("sun", "sol")),
        (lines("{0}-{1}"), {"separator": "hyphen"}, ("sun", "sol")),
        (lines("{0},{1}"), {"entry_separator": "comma"}, ("sun",)),
        (lines("{0}\n{1}"), {"entry_separator": "two_lines"}, ("sun", "sol")),
        ("Front\tBack\n" + TABBED, {"first_row": 1}, ("Front", "Back")),
        (TABBED, {"first_row": 2}, ("moon", "luna")),
        (lines("{n}\t{0}"), {"columns": (2, 1)}, ("sun", "1")),
        (lines("{n}. {0}"), {"numbering": "keep"}, ("1. sun",)),
        (lines("{n}0. {0}"), {"numbering": "remove"}, ("sun",)),
        (lines("<b>{0}</b>"), {"formatting": "keep"}, ("<b>sun</b>",)),
    ],
)
def test_each_guess_can_be_overridden(pasted, choices, first):
    assert read(pasted, **choices).entries[0] == first != read(pasted).entries[0]


@pytest.mark.parametrize(
    ("pasted", "code", "row"),
    [
        ("a\n" * 1_000_000, "too_large", 0),
        ("a\n" * (MAX_ROWS + 1), "too_large", 0),
        ("a," * (MAX_ROWS + 1), "too_large", 0),
        (TABBED + "\n" + "a" * 50_000, "too_large", 0),
        (TABBED + "\n" + "a\t" * 51, "row_too_long", 7),
    ],
    ids=range(5),
)
def test_a_list_beyond_the_bounds_is_refused_and_never_cut(pasted, code, row):
    with pytest.raises(Unreadable) as raised:
        read(pasted)
    assert (raised.value.code, raised.value.row) == (code, row)


@given(st.lists(st.sampled_from([*'\n\n\n\t,;"-:=|# 1.aB\0', "word", "sep=", "#columns:", "---", "<b>", "\udc00"])))
def test_any_text_gives_entries_of_one_width(pieces):
    reading = read("".join(pieces))
    assert len(set(map(len, reading.entries))) <= 1
    assert len(reading.rows) == len(reading.entries)


def first_sides(pasted):
    return [entry[0] for entry in read(pasted).entries]


@pytest.mark.parametrize(
    "pasted",
    [
        "\r\n\r\n".join(WORDS) + "\r\n",
        ", ".join(WORDS) + ",",
        ";".join(f'"{word}"' for word in WORDS),
        "\ufeff" + lines("•\t{0} "),
        lines("{n}.\t{0}"),
        lines("{0}\tits translation"),
        lines("{0},{1}"),
        "Unit 4\n\nNo.\tWord\tTranslation\n" + lines("{n}\t{0}\t{1}"),
    ],
)
def test_each_word_begins_an_entry_however_the_list_is_written(pasted):
    assert first_sides(pasted) == WORDS


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("🐶🐱👩‍🚀", ["🐶", "🐱", "👩‍🚀"]),
        ("1\n2\n3.5\n-4", ["1", "2", "3.5", "-4"]),
        ('"red, dark"\n"blue, pale"', ["red, dark", "blue, pale"]),
    ],
    ids=range(3),
)
def test_other_ways_to_write_single_words(pasted, words):
    assert first_sides(pasted) == words


@pytest.mark.parametrize(
    ("words", "between"),
    [
        (["Word", "Excel", "Paint", "Zoom", "Teams", "Slack", "Chrome"], ", "),
        (["Animal", "plant", "rock", "air", "sea", "Key words", "sky"], "; "),
        (["sun", "moon", "Grade 1", "star", "sky", "sea", "day"], "\n"),
    ],
)
def test_single_words_lose_nothing_to_a_weak_guess(words, between):
    assert first_sides(between.join(words)) == words


def test_a_list_on_one_line_has_a_title_only_if_it_is_set_apart():
    assert read("Term, Holiday, Week 2, Break, Lunch, Bell, Gym").notes == []
    assert notes(read("School: Term, Holiday, Break, Lunch, Bell, Gym")) == [("title", 1, "School:")]


@pytest.mark.parametrize("signs", [", ; . ? ! : ( )", "=== == = != < > &&", "... --- .- -. .. -.-"])
def test_in_a_list_of_signs_none_is_taken_for_an_empty_row_or_an_underline(signs):
    check(signs.replace(" ", "\n"), tuple((sign,) for sign in signs.split()))
