"""Reading files, through the HTTP API and `gofish deck`."""

import json
from datetime import date, time
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook
from openpyxl.styles import Font, PatternFill
from ssf import SSF

from lobby.core.rate_limit import Rate, RateLimiter
from lobby.decks import child_process
from lobby.decks.importing import guesses, reading
from lobby.decks.importing.grid import MAX_ROWS, Choices, Unreadable
from lobby.decks.importing.workbook import MAX_UNPACKED_BYTES, shown
from lobby.web.decks import api, json_views
from tests.people.in_process import Device
from tests.support.server import gofish
from tests.web.decks.test_api import ENTRIES

CSV = "".join(f"{front},{back}\r\n" for front, back in ENTRIES)


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := BytesIO())
    return file.getvalue()


def zipped(parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def unzipped(data):
    archive = ZipFile(BytesIO(data))
    return {name: archive.read(name) for name in archive.namelist()}


def questions(data):
    """Each with the values and labels of its answers."""
    asked = reading.of_file(data, "list", Choices()).questions
    return {each["name"]: {option["value"]: option["label"] for option in each["options"]} for each in asked}


def entries(data, **choices):
    return list(map(list, reading.of_file(data, "list", Choices(**choices)).entries))


def refusal(data, **choices):
    with pytest.raises(Unreadable) as raised:
        entries(data, **choices)
    return raised.value.code, raised.value.row, raised.value.word


@pytest.mark.parametrize(
    ("encoding", "backs"),
    [
        *((each, "sol luna niño cielo mar día") for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        ("cp1252", "2×3 4÷2 x² 90° 7×7 8×8"),
        ("cp1250", "słońce księżyc gwiazda niebo morze dzień"),
        ("cp1251", "солнце луна звезда небо море день"),
        ("cp1253", "ήλιος φεγγάρι αστέρι ουρανός θάλασσα μέρα"),
        ("cp932", "太陽 月 星 空 海 日"),
    ],
)
def test_text_in_the_encodings_that_spreadsheets_use(encoding, backs):
    pairs = [[front, back] for (front, _), back in zip(ENTRIES, backs.split(), strict=True)]
    assert entries("\r\n".join(map(";".join, pairs)).encode(encoding)) == pairs


def test_a_code_page_is_asked_about_with_the_words_that_depend_on_it():
    text = CSV + "mushroom,champiñón"
    spellings = questions(text.encode("cp1252"))["encoding"]
    assert (spellings["cp1252"], spellings["cp1250"]) == ("día, champiñón", "día, champińón")
    assert questions(text.encode()) == questions(text.encode("utf-16")) == {}


def test_an_encoding_can_be_chosen_and_a_wrong_one_names_its_row():
    assert entries(CSV.encode("mac-roman"), encoding="mac-roman") == ENTRIES
    assert refusal(CSV.encode("cp1252"), encoding="utf-8") == ("bad_encoding", 6, "day,d")


def test_a_workbook_is_read_from_its_open_sheet_or_the_one_chosen():
    dashed = [[f"{back} - {front}"] for front, back in ENTRIES]
    book = workbook(
        About=[["Made for 4B"]], Sky=[[], ["mine", "yours"], *ENTRIES, ["leap", date(2024, 2, 29)]], B=dashed
    )
    for cell in book["Sky"][2]:
        cell.font = Font(bold=True)
    book.create_sheet("Hidden").sheet_state = "hidden"
    book.active = book["B"]
    assert list(questions(saved(book))["sheet"]) == ["B", "Sky", "About"]
    book.active = book["About"]
    report = reading.of_file(saved(book), "night_sky.xlsx", Choices())
    assert (report.name, report.rows) == ("night sky", [3, 4, 5, 6, 7, 8, 9])
    assert list(map(list, report.entries)) == [*ENTRIES, ["leap", "2024-02-29"]]
    assert [(note.code, note.row, note.word) for note in report.notes] == [
        ("heading", 2, "mine, yours"),
        ("date", 9, "2024-02-29"),
    ]
    assert entries(saved(book), sheet="B") == [entry[::-1] for entry in ENTRIES]


@pytest.mark.parametrize(
    ("value", "pattern", "text"),
    [
        (12.0, "General", "12"),
        (0.1 + 0.2, "General", "0.3"),
        (0.25, "0%", "25%"),
        (0.125, "0%", "13%"),
        (2.5, "0", "3"),
        (1.005, "0.00", "1.01"),
        (-2.5, "0.00;[Red]-0.00", "-2.50"),
        (1000000, "#,##0", "1,000,000"),
        (7, "000", "007"),
        (1.5, "# ?/?", "1 1/2"),
        (0.25, "# ?/8", "2/8"),
        (1.5, "?/?", "3/2"),
        (time(13, 0), "h:mm AM/PM", "1:00 PM"),
        (time(0, 2), "mm:ss", "02:00"),
        (3, "[$€-407] #,##0.00", "€ 3.00"),
        (5, '0" kg"', "5 kg"),
        (True, "General", "TRUE"),
        (date(2024, 5, 1), "mm-dd-yy", "2024-05-01"),
        (date(2024, 5, 1), r"[$-409]d\ mmmm;@", "1 May"),
        (time(9, 30), "h:mm", "9:30"),
        (time(0, 0), "hh:mm", "00:00"),
        ("a_x000D_\nb", "@", "a\r\nb"),
    ],
)
def test_a_cell_reads_as_the_spreadsheet_shows_it(value, pattern, text):
    assert shown(value, pattern, SSF(locale_support=False)) == text


def test_hidden_columns_and_filtered_rows_are_left_out_with_a_note():
    book = workbook(Sky=[[front, f"id{front}", "x", back] for front, back in [["old", "viejo"], *ENTRIES]])
    book["Sky"].column_dimensions.group("B", "C", hidden=True)
    book["Sky"].row_dimensions[1].hidden = True
    report = reading.of_file(saved(book), "list", Choices())
    assert (list(map(list, report.entries)), report.rows, report.questions) == (ENTRIES, [2, 3, 4, 5, 6, 7], [])
    assert [note.code for note in report.notes] == ["hidden"]


def test_other_tabs_and_formatted_empty_rows_count_for_nothing():
    book, fill = workbook(**{f"Week {n}": ENTRIES for n in range(12)}), PatternFill("solid", "FFFF00")
    for row in book["Week 11"]["A1:Z1000"]:
        for cell in row:
            cell.fill = fill
    parts = unzipped(saved(book))  # Copying the tab here is far quicker than having openpyxl write twelve.
    parts |= {f"xl/worksheets/sheet{number}.xml": parts["xl/worksheets/sheet12.xml"] for number in range(1, 12)}
    assert entries(zipped(parts), sheet="Week 0") == ENTRIES


def test_strict_open_xml():
    parts = unzipped(saved(workbook(Sky=ENTRIES)))
    for space in (b"spreadsheetml", b"officeDocument"):
        usual, strict = b"schemas.openxmlformats.org/%b/2006/" % space, b"purl.oclc.org/ooxml/%b/" % space
        parts = {name: part.replace(usual, strict) for name, part in parts.items()}
    assert b"purl.oclc.org" in parts["xl/worksheets/sheet1.xml"]
    assert entries(zipped(parts)) == ENTRIES


@pytest.mark.parametrize("name", ["sums.xls", "sums.ods"])
def test_xls_and_ods(name):
    report = reading.of_file(Path(__file__).with_name(name).read_bytes(), name, Choices())
    assert report.entries == tuple((f"{n} × 7", str(n * 7)) for n in range(1, 7))
    assert [note.code for note in report.notes] == ["values_only"]


def test_a_formula_gives_its_saved_result_and_one_with_none_is_an_error():
    data = saved(workbook(Sums=[["2 × 3", 6], ["2 × 4", "=2*4"]]))
    assert refusal(data) == ("unsolved_formula", 2, "=2*4")
    parts = unzipped(data)
    solved = {
        name: part.replace(b"</f><v />", b"</f><v>8</v>").replace(b"A1:B2", b"A1") for name, part in parts.items()
    }
    assert entries(zipped(solved)) == [["2 × 3", "6"], ["2 × 4", "8"]]


def test_the_parser_s_warnings_are_not_printed(capfd):
    parts = unzipped(saved(workbook(Sky=ENTRIES)))
    no_styles = {name: part.replace(b"cellStyle ", b"other ") for name, part in parts.items()}
    assert entries(zipped(no_styles)) == ENTRIES
    assert capfd.readouterr() == ("", "")


def test_files_that_are_no_list_or_too_much_work_are_refused(monkeypatch):
    book = saved(workbook(Long=[[f"word {n}", "palabra"] for n in range(MAX_ROWS + 1)]))
    assert refusal(book)[0] == "too_large"
    assert refusal(zipped({"xl/workbook.xml": b" " * (MAX_UNPACKED_BYTES + 1)}))[0] == "too_large"
    assert refusal(book[:2000])[0] == refusal(zipped({"xl/workbook.xml": "<"}))[0] == "not_a_list"
    for other in (zipped({"word/document.xml": ""}), b"%PDF-1.7\n", bytes(range(256))):
        assert refusal(other)[0] == "not_a_list"
    assert refusal(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))[0] == "picture"
    monkeypatch.setattr(child_process, "CPU_SECONDS", 0)
    assert refusal(book)[0] == "too_large"


async def test_a_reading_offers_its_guesses_and_names_the_files_rows(connect):
    async def read(**overrides):
        file = SimpleUploadedFile("sky.csv", f"English,Spanish\r\n\r\n{CSV}sun,\r\n".encode("cp1252"))
        return await Device().post("/api/decks/read", {"file": file, **overrides})

    first = (await read()).json()
    assert (first["name"], first["languages"], first["entries"]) == ("sky", ["en", "es"], [*ENTRIES, ["sun", ""]])
    assert [(each["row"], each["text"]) for each in first["problems"]] == [
        (7, "Row 9, “sun”: a cell is empty."),
        (7, "Row 9, “sun”: this is there twice."),
    ]
    guessed = {guess["name"]: guess["value"] for guess in first["guesses"]}
    assert list(guessed) == ["encoding", "entry_separator", "separator", "first_row", "columns"]
    assert (await read(**guessed)).json()["entries"] == first["entries"]
    for guess in first["guesses"]:
        assert set(guess["value"].split(",")) <= {option["value"] for option in guess["options"]}
        for option in guess["options"]:
            assert guesses.overrides({guess["name"]: option["value"]}) != Choices()
    assert (await read(columns="2,1")).json()["languages"] == ["es", "en"]
    for bad in ({"columns": "0"}, {"first_row": "x"}, {"separator": "?"}, {"encoding": "zlib"}):
        assert "isn't a choice" in (await read(**bad)).json()["error"]


async def test_an_address_that_has_used_up_its_time_waits_and_others_do_not(connect, monkeypatch):
    monkeypatch.setattr(api._json, "_work", RateLimiter(Rate(burst=json_views.LEAST_WORK, per_second=0)))
    addresses = ("192.0.2.1", "192.0.2.1", "192.0.2.2")
    answers = [await Device(address).post("/api/decks/read", {"text": CSV}) for address in addresses]
    assert [answer.status_code for answer in answers] == [200, 429, 200]


def test_check_prints_the_entries_or_the_errors_and_makes_no_database(tmp_path):
    (file := tmp_path / "sky.csv").write_text(f"Word,Meaning\n{CSV}", "utf-8")
    done = gofish("deck", str(file), "--check", data_dir=tmp_path)
    assert (done.returncode, json.loads(done.stdout)) == (0, {"entries": ENTRIES})
    assert "Row 1, “Word, Meaning”: left out as a heading." in done.stderr
    done = gofish("deck", str(file), "--check", "--first-row", "3", data_dir=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "at least 6 entries, and this has 5" in done.stderr
    assert not any(each.stat().st_size for each in tmp_path.glob("*.sqlite3"))


@pytest.mark.parametrize(("typed", "gap"), [("two-lines", "\n"), ("Blank-Line", "\n\n")])
def test_an_entry_separator_can_be_typed_with_a_hyphen(tmp_path, typed, gap):
    pasted = gap.join(map("\n".join, ENTRIES))
    done = gofish("deck", "-", "--check", "--entry-separator", typed, stdin=pasted, data_dir=tmp_path)
    assert json.loads(done.stdout) == {"entries": ENTRIES}


def test_a_question_is_a_note_that_names_its_option_and_a_long_list_gives_the_rows_chosen(tmp_path):
    (file := tmp_path / "long.csv").write_text("Adult,Baby\n" + "".join(f"a{n},b{n}\n" for n in range(2, 3000)))
    done = gofish("deck", str(file), "--check", data_dir=tmp_path)
    assert (done.returncode, "Choose some with --rows" in done.stderr) == (1, True)
    assert "Is “Adult, Baby” a heading?" in done.stderr
    assert "--first-row 2  Yes\n  --first-row 1  No" in done.stderr
    done = gofish("deck", str(file), "--check", "--first-row", "2", "--rows", "2001-2005, 7", data_dir=tmp_path)
    assert [entry[0] for entry in json.loads(done.stdout)["entries"]] == [f"a{n}" for n in (7, *range(2001, 2006))]
    assert "?" not in done.stderr
