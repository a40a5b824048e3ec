"""Reading files, through the HTTP API and `gofish deck`."""

import json
from datetime import date, time
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook
from openpyxl.styles import Font

from lobby.core.rate_limit import Rate, RateLimiter
from lobby.decks.importing import files, guesses, reading, xlsx_process
from lobby.decks.importing.grid import Choices, Unreadable
from lobby.web.decks import api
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


def test_an_encoding_can_be_chosen_and_a_wrong_one_names_its_row():
    assert entries(CSV.encode("mac-roman"), encoding="mac-roman") == ENTRIES
    assert refusal(CSV.encode("cp1252"), encoding="utf-8") == ("bad_encoding", 6, "day,d")


def test_a_workbook_is_read_from_its_likeliest_sheet_or_the_one_chosen():
    dashed = [[f"{back} - {front}"] for front, back in ENTRIES]
    book = workbook(
        About=[["Made for 4B"]], Sky=[[], ["mine", "yours"], *ENTRIES, ["leap", date(2024, 2, 29)]], B=dashed
    )
    for cell in book["Sky"][2]:
        cell.font = Font(bold=True)
    book.create_sheet("Hidden").sheet_state = "hidden"
    report = reading.of_file(saved(book), "night_sky.xlsx", Choices())
    assert (report.name, report.rows) == ("night sky", [3, 4, 5, 6, 7, 8, 9])
    assert list(map(list, report.entries)) == [*ENTRIES, ["leap", "2024-02-29"]]
    assert [(note.code, note.row, note.word) for note in report.notes] == [
        ("sheet", None, "About"),
        ("sheet", None, "B"),
        ("heading", 2, "mine, yours"),
        ("date", 9, "2024-02-29"),
    ]
    assert entries(saved(book), sheet="B") == [entry[::-1] for entry in ENTRIES]


@pytest.mark.parametrize(
    ("value", "pattern", "shown"),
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
def test_a_cell_reads_as_the_spreadsheet_shows_it(value, pattern, shown):
    assert xlsx_process.shown(value, pattern) == shown


def test_a_formula_gives_its_saved_result_and_one_with_none_is_an_error():
    data = saved(workbook(Sums=[["2 × 3", 6], ["2 × 4", "=2*4"]]))
    assert refusal(data) == ("unsolved_formula", 2, "=2*4")
    parts = {name: ZipFile(BytesIO(data)).read(name) for name in ZipFile(BytesIO(data)).namelist()}
    solved = {
        name: part.replace(b"</f><v />", b"</f><v>8</v>").replace(b"A1:B2", b"A1") for name, part in parts.items()
    }
    assert entries(zipped(solved)) == [["2 × 3", "6"], ["2 × 4", "8"]]


def test_the_parser_s_warnings_are_not_printed(capfd):
    book = ZipFile(BytesIO(saved(workbook(Sky=ENTRIES))))
    no_styles = {name: book.read(name).replace(b"cellStyle ", b"other ") for name in book.namelist()}
    assert entries(zipped(no_styles)) == ENTRIES
    assert capfd.readouterr() == ("", "")


def test_files_that_are_no_list_or_too_much_work_are_refused(monkeypatch):
    book = saved(workbook(Long=[[f"word {n}"] for n in range(1100)]))
    assert refusal(book) == ("too_many_rows", 1001, "word 1000")
    assert refusal(book[:2000])[0] == refusal(zipped({"xl/workbook.xml": "<"}))[0] == "bad_workbook"
    assert refusal(zipped({"xl/workbook.xml": b" " * 2 * files.MAX_EXPANSION_BYTES}))[0] == "too_large"
    for other in (zipped({"word/document.xml": ""}), b"%PDF-1.7\n", b"\x89PNG\r\n\x1a\n" + bytes(range(256))):
        assert refusal(other)[0] == "not_a_list"
    monkeypatch.setattr(files, "WORKBOOK_SECONDS", 0)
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
    monkeypatch.setattr(api, "_work", RateLimiter(Rate(burst=api.LEAST_WORK, per_second=0)))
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
