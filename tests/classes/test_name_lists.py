import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby.classes import name_lists
from lobby.protocol import text

FIRST = ["Ana", "Ben", "Cleo"]
FULL = ["Ana Smith", "Ben O'Neil", "Cleo de la Cruz"]


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("\ufeff  Ana \r\n\r\nBen\u200b\r\nCleo\r\n", FIRST),
        ("1. Ana\n2) Ben\n3 Cleo", FIRST),
        ("• Ana\n- Ben\n* Cleo", FIRST),
        ("a) Ana\nb) Ben\nc) Cleo", FIRST),
        ("1.\tAna\n2.\tBen\n3.\tCleo", FIRST),
        ("1. Ana 2. Ben 3. Cleo", FIRST),
        ("Ana, Ben, Cleo", FIRST),
        ("Ana,Ben,Cleo,", FIRST),
        ("Ana, Ben and Cleo", FIRST),
        ("Ana; Ben; Cleo", FIRST),
        ("Ana\tBen\tCleo", FIRST),
        ("Ana, Ben\nCleo", FIRST),
        ("Ana, Ben,\nCleo", FIRST),
        ("Ana, Ben\tCleo\nDev", [*FIRST, "Dev"]),
        ("Ana, Ben, Cleo\nDev, Eli, Flo", [*FIRST, "Dev", "Eli", "Flo"]),
        ("Ana Ben Cleo Dev Eli Flo", [*FIRST, "Dev", "Eli", "Flo"]),
        ("Class 3B: Ana, Ben, Cleo", FIRST),
        ("Names\nAna\nBen\nCleo", FIRST),
        ("Year 3 register\n\nGirls:\nAna\nBoys:\nBen\nCleo\nTotal: 3", FIRST),
        ("Otters\n1. Ana\n2. Ben\n3. Cleo", FIRST),
        ("Ana\n2. Ben\n3. Cleo\n4. Dev", [*FIRST, "Dev"]),
        ("| Name | Age |\n|---|---|\n| Ana | 7 |\n| Ben | 8 |\n| Cleo | 7 |", FIRST),
        ("Ana, 7\nBen, 8\nCleo, 7", FIRST),
        ("Smith, Ana\nO'Neil, Ben\nde la Cruz, Cleo", FULL),
        ("1. Smith, Ana\n2. Ben O'Neil\n3. Cleo de la Cruz", FULL),
        ("Smith, Ana; O'Neil, Ben; de la Cruz, Cleo", FULL),
        ("Ana Smith, Ben O'Neil\nCleo de la Cruz", FULL),
        ("Ana\tSmith\nBen\tO'Neil\nCleo\tde la Cruz", FULL),
        ("Surname\tFirst name\nSmith\tAna\nO'Neil\tBen\nde la Cruz\tCleo", FULL),
        ("Surname, First name\nSmith, Ana\nO'Neil, Ben\nde la Cruz, Cleo", FULL),
        ("3B\nNo.;Apellidos;Nombre;Tutor\n1;Smith;Ana;Eva\n2;O'Neil;Ben;Al\n3;de la Cruz;Cleo;Jo", FULL),
        ('Student,ID\n"Smith, Ana",17\n"O\'Neil, Ben",4\n"de la Cruz, Cleo",9', FULL),
        ('"Smith, Ana"\n"O\'Neil, Ben"\n"de la Cruz, Cleo"', FULL),
        ("Ana Smith\tF\t1/2/2019\nBen O'Neil\tM\t3/4/2019\nCleo de la Cruz\tF\t5/6/2019", FULL),
        ("Ana Smith <a@b.example>; Ben O'Neil <c@d.example>; Cleo de la Cruz <e@f.example>", FULL),
        ("García López, Ana María\nRuiz Gil, Ben", ["Ana María García López", "Ben Ruiz Gil"]),
        ("King, Martin, Jr.\nSmith, Ana", ["Martin King Jr.", "Ana Smith"]),
        ("Ana\tSmith", ["Ana Smith"]),
        ("Ana\nAna\nA. Smith\nJ. Gil", ["Ana", "Ana", "A. Smith", "J. Gil"]),
        ("María del Carmen García López", ["María del Carmen García López"]),
        ("Pupil 1\nPupil 2\nPupil 3", ["Pupil 1", "Pupil 2", "Pupil 3"]),
        ("1\n2\n3", ["1", "2", "3"]),
        ("王芳、李明、张伟", ["王芳", "李明", "张伟"]),
        ("番号\t氏名\t性別\n1\t山田 花子\t女\n2\t佐藤 健\t男", ["山田 花子", "佐藤 健"]),
        ("姓名\n女生\n王芳\n男生\n李明", ["王芳", "李明"]),
        ("اسم الطالب\nليلى\nعمر", ["ليلى", "عمر"]),
        ("Nome do aluno;Turma\nAna;3A\nBen;3B\nCleo;3A", FIRST),
        ("Name,Born,Notes\nAna,2019-03-04,asthma; glasses\nBen,2019-11-12,a|b\nCleo,2018-12-30,", FIRST),
        ("=1+1\n<b>Ben</b>\n@Cleo", ["=1+1", "<b>Ben</b>", "@Cleo"]),
        (" \n,,\n\0", []),
    ],
)
def test_a_list_is_read_as_its_writer_meant_it(pasted, names):
    assert name_lists.read(pasted) == names


PIECES = ["Ana", "Ben", "Name", "Surname", "Class 3", "Jr.", "1.", "7", " and ", *' \n\n,,;\t|"-:\0']


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_paste_gives_clean_names(pasted):
    assert all(name and name == text.clean(name) for name in name_lists.read(pasted))
