"""The reader that `batch` and `import` share."""

import datetime

import pytest

import aleator
from aleator._systems.sheets import battles_and_notes
from helpers import battle, refusal
from sheets import csv_of, with_xml, workbook, zipped

CLEAN = (
    "Battle,Attacker,Attacker men,Defender race,Defender men\nFord,Côte d'Or,1200,orcs,900\nPass,,50,men,75\n"
)
HEADINGS, FORD, PASS = CLEAN.splitlines()
ROWS = [HEADINGS.split(","), ["Ford", "Côte d'Or", 1200, "orcs", 900], ["Pass", None, 50, "men", 75]]
EXPECTED = [
    (
        "Ford",
        battle({"name": "Côte d'Or", "troops": [{"men": 1200}]}, {"troops": [{"race": "orcs", "men": 900}]}),
    ),
    ("Pass", battle({"troops": [{"men": 50}]}, {"troops": [{"men": 75}]})),
]


def read(data, **options):
    return battles_and_notes(data, **options)[0]


def assert_as_clean(data, rows=(2, 3), **options):
    expected = [
        (row, title, aleator.load(values)) for row, (title, values) in zip(rows, EXPECTED, strict=True)
    ]
    assert [(each.row, each.title, each.scenario) for each in read(data, **options)] == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("separator", "line_end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_any_encoding_separator_and_line_end(encoding, separator, line_end):
    assert_as_clean(CLEAN.replace(",", separator).replace("\n", line_end).encode(encoding))


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("sep=;\n" + CLEAN.replace(",", ";"), (2, 3)),
        ("Turn 4, in spring, at last\n\n" + CLEAN.replace(",", ";"), (4, 5)),
        (f"{HEADINGS}\n,,,,\n{FORD}\n  \n{PASS}\n,,,,\nTotal,,1250,,975", (3, 5)),
        (f"{HEADINGS}\n,,(men),,-\n{FORD}\nThe east\n{HEADINGS.upper()}\n{PASS}", (3, 6)),
        (f',{HEADINGS},GM notes,\n,{FORD},"two\nlines",\n,{PASS},,', (2, 3)),
        (f"TITLE, attacker_name, Att. Troops ,DefenderRace,Men (defender)\n{FORD}\n{PASS}", (2, 3)),
        (f"Battle,Attacker,,Defender,\n,Name,Men,Race,Men\n{FORD}\n{PASS}", (3, 4)),
        ("Battle,Attacker,Men,Defender race,Men\n" + f"{FORD}\n{PASS}", (2, 3)),
        ("\n".join(",".join(reversed(line.split(","))) for line in CLEAN.splitlines()), (2, 3)),
        (f"{HEADINGS},Fortified\n{FORD},FALSE\n{PASS},FALSE\n,,0,,0,FALSE", (2, 3)),
        (f"```\n{CLEAN}```", (3, 4)),
        *(
            (CLEAN.replace("1200", spelt), (2, 3))
            for spelt in ['"1,200"', "1200.0", "1.200", "1\u00a0200", '"1.200,00"', "1.2E+03", "1200 men"]
        ),
    ],
)
def test_a_sheet_as_typed_is_the_clean_one_with_its_own_row_numbers(text, rows):
    assert_as_clean(text.encode(), rows)


def test_the_commas_of_a_title_do_not_choose_the_separator():
    (found,) = read(b"Border Wars, turn 4\nGM: Tom, Anna\n\nAttacker men;Defender men\n1200;1,200\n")
    assert (found.row, found.scenario.defender.troops[0].men) == (5, 1200)


def test_a_workbook_is_read_from_the_tab_that_has_battles():
    assert_as_clean(workbook(["Read me"], Turn=[[], *([None, *row] for row in ROWS)]), (3, 4))


def test_two_tabs_of_battles_need_a_choice():
    book = workbook(ROWS[0], ROWS[2], Later=ROWS)
    assert '("First", "Later"); choose one with --worksheet' in refusal(read, book)
    assert 'did you mean "Later"?' in refusal(read, book, worksheet="Latter")
    assert_as_clean(book, worksheet="later")


def test_merged_cells_group_headings_and_fill_their_rows():
    def merge(sheet):
        for cells in ("A1:A2", "B1:C1", "D1:E1", "D3:D4"):
            sheet.merge_cells(cells)

    book = workbook(
        ["Battle", "Attacker", None, "Defender"],
        [None, "Name", "Men", "Race", "Men"],
        *ROWS[1:],
        change=merge,
    )
    assert [each.scenario.defender.troops[0].race for each in read(book)] == ["orcs", "orcs"]
    assert [each.title for each in read(with_xml(book, "D3:D4", "D3:XFD1048576"))] == ["Ford", "Pass"]


def test_a_formula_gives_its_saved_value_or_is_refused():
    book = workbook(ROWS[0], ["Ford", "Côte d'Or", "=600*2", "orcs", 900], ROWS[2])
    assert 'row 2, column C "Attacker men": this formula has no saved value' in refusal(read, book)
    assert_as_clean(with_xml(book, "<v/>", "<v>1200</v>"))
    blank = workbook(*ROWS[:2], ["Pass", '=""', 50, "men", 75])
    assert_as_clean(with_xml(blank, '<c r="B3">', '<c r="B3" t="str">'))


def test_a_date_may_name_a_battle_but_is_no_number():
    day = datetime.date(2024, 1, 2)
    assert read(workbook(ROWS[0], [day, None, 50, "men", 75]))[0].title == "2024-01-02"
    message = refusal(read, workbook(ROWS[0], ["Ford", "#REF!", day, "men", 75]))
    assert 'column B "Attacker": the cell shows the error "#REF!"' in message
    assert 'column C "Attacker men": the spreadsheet has made this a date' in message


def test_a_cell_shown_as_a_percentage_is_read_as_shown():
    def in_percent(sheet):
        sheet["B2"].number_format = "0%"

    book = workbook(["Scenario", "rules.break_point"], ["ford", 0.57], change=in_percent)
    assert read(book)[0].scenario.rules.break_point == 57


@pytest.mark.parametrize(
    ("heading", "meant"),
    [("Atacker morale", "Attacker morale"), ("Defender mroale", "Defender morale"), ("Dual", "Duel")],
)
def test_a_misspelt_heading_is_refused(heading, meant):
    message = refusal(read, csv_of(f"{HEADINGS},{heading}", f"{FORD},9"))
    assert message.startswith(
        f'row 1, column F "{heading}": this heading is not known; did you mean "{meant}"?'
    )
    assert len(read(csv_of(f"{HEADINGS},# {heading}", f"{FORD},9"))) == 1


def test_whatever_is_left_out_is_named():
    data = csv_of(
        "Old,,300,men,400",
        f"{HEADINGS},Terrain,Notes,",
        f"{FORD},hills,wet,7",
        "The east",
        f"# {PASS}",
        "Total,,5",
    )
    battles, notes = battles_and_notes(data)
    assert [each.row for each in battles] == [3]
    assert sorted(note.partition(" (")[0] for note in notes) == [
        'Columns not read: "Terrain", column H.',
        *("Row 1", "Row 4", "Row 5", "Row 6"),
    ]


def test_a_battle_called_total_is_a_battle():
    assert [each.title for each in read(csv_of(HEADINGS, "Total,,50,orcs,75"))] == ["Total"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (csv_of(HEADINGS, "Ford,,1,200,orcs,900"), "row 2: it has 6 cells under 5 headings"),
        (csv_of("Attacker men,Defender men,Notes", "900,1,200,"), "row 2: it has 4 cells under 3 headings"),
        (csv_of(HEADINGS, f'"{FORD}', PASS), 'row 2: a quote mark (") is not closed'),
        (csv_of(HEADINGS, FORD, "Defender men,Attacker men,Battle"), "row 3: these headings differ"),
        (csv_of(f"{HEADINGS},Attacker troops", f"{FORD},5"), 'the same as column C "Attacker men"'),
        (csv_of(f"{HEADINGS},Morale", f"{FORD},5"), 'names no side; write one like "Attacker morale"'),
        (csv_of("Atacker men,Defnder men", "50,50"), 'did you mean "Attacker men"?'),
        (csv_of(HEADINGS), "there is no battle under the headings in row 1"),
        (csv_of("a,b", "1,2"), "aleator examples batch"),
        (b" \n", "the file is empty"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "(.xls), or one with a password; save it as .xlsx or CSV"),
        (zipped({"mimetype": "", "content.xml": ""}), "(.ods); save it as .xlsx or CSV"),
        (b"<html><table>", "this is not a spreadsheet"),
        (workbook(*ROWS)[:900], "damaged or cut short"),
        (with_xml(workbook(*ROWS), "<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "XML entities"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_file_is_refused_with_its_cause(data, cause):
    assert cause in refusal(read, data)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"x" * 10_000_001, "10,000,000 bytes"),
        (lambda: zipped({"a": bytes(30_000_001)}), "30,000,000 bytes"),
        (lambda: csv_of(HEADINGS, *[""] * 10_000, FORD), "10,000 rows"),
        (lambda: csv_of(HEADINGS + "," * 300 + "x"), "limit of 256"),
        (lambda: workbook(*ROWS, change=lambda sheet: sheet.cell(1_000_000, 1, "x")), "10,000 rows"),
        (lambda: workbook(*ROWS, change=lambda sheet: sheet.cell(2, 16_000, "x")), "limit of 256"),
        (lambda: csv_of(HEADINGS, *[FORD] * 2001), "limit of 2,000"),
    ],
)
def test_limits(make, limit):
    assert limit in refusal(read, make())


def test_formatting_far_below_the_table_is_no_row():
    def format_far_cell(sheet):
        sheet.cell(1_000_000, 5000).number_format = "0.0"

    assert_as_clean(workbook(*ROWS, change=format_far_cell))
