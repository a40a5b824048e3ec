import csv
import io
import zipfile
from datetime import date, datetime, timedelta, timezone

import openpyxl
from openpyxl.utils.escape import unescape
from python_calamine import CalamineWorkbook

from lobby.web import downloads
from tests.web.tournaments.stored import made_up

TEXTS = ["1/2", "=1+1", "007", "3-1", "#N/A", "TRUE", "@A1", " 1 ", "<b>&", "a\nb", "é🐟"]
UNWRITABLE = ["a\x00\x07\x1f\rb", "\uffff", "_x0041_", "_x0041\x07"]
AT = datetime(2031, 3, 4, 12, 30, 5, 999, timezone(timedelta(hours=2)))


def cells(response):
    return list(openpyxl.load_workbook(io.BytesIO(response.content)).active.rows)


def test_in_xlsx_text_is_always_a_text_cell():
    response = downloads.spreadsheet("x", "xlsx", ["=A1"], [[text] for text in TEXTS + UNWRITABLE])
    assert [(cell.data_type, unescape(cell.value)) for (cell,) in cells(response)] == [
        ("s", text) for text in ["=A1", *TEXTS, *UNWRITABLE]
    ]
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(response.content)).read("xl/worksheets/sheet1.xml")
    by_another_reader = CalamineWorkbook.from_filelike(io.BytesIO(response.content)).get_sheet_by_index(0).to_python()
    assert by_another_reader[1 : len(TEXTS) + 1] == [[text] for text in TEXTS]


def test_numbers_and_dates_are_real_ones():
    table = list("abcde"), [[-7, 0.5, None, date(2031, 3, 4), AT]]
    row = cells(downloads.spreadsheet("x", "xlsx", *table))[1]
    assert [cell.value for cell in row] == [-7, 0.5, None, datetime(2031, 3, 4), datetime(2031, 3, 4, 10, 30, 5)]
    assert (
        downloads.spreadsheet("x", "csv", *table).text.split("\r\n")[1]
        == '-7,0.5,"","2031-03-04","2031-03-04 10:30:05"'
    )


def test_in_csv_no_heading_or_cell_is_a_formula():
    text = downloads.spreadsheet("x", "csv", ["=A1", "b"], [["\t=1", "1/2"]]).content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text))) == [["'=A1", "b"], ["'\t=1", "1/2"]]


def test_any_text_makes_a_file_name():
    response = downloads.spreadsheet('../3º "B"\r\nX: é', "xlsx", ["a"], [])
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''gofish-3o-b-x-%C3%A9.xlsx"
    assert "no-store" in response["Cache-Control"]


def test_a_tournaments_results_and_words_come_as_xlsx(db, client):
    made_up(["=1+1", "1/2"])
    assert [(row[0].data_type, row[1].value) for row in cells(client.get("/t/abc.xlsx"))[1:]] == [
        ("n", "=1+1"),
        ("n", "1/2"),
    ]
    assert [cell.value for cell in cells(client.get("/t/abc/words.xlsx"))[0]][:2] == ["word", "answer"]
    assert 'href="/t/abc.xlsx"' in client.get("/t/abc").text
    assert client.get("/t/abc.ods").status_code == 404
