import csv
import json

import openpyxl
import pytest

import aleator
from aleator._spreadsheets import batch as batch_module
from helpers import refusal, untimed
from sheets import csv_of, workbook

HEADINGS = ["Battle", "Attacker", "Attacker men", "Defender men", "Defender leader"]
SHEET = csv_of(",".join(HEADINGS), "Ford,Reikland,500,300,Otto", "Ford,Reikland,500,300,Otto", ",,100,900,")


@pytest.fixture
def sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "battles.csv").write_bytes(SHEET)
    return tmp_path / "battles.csv"


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def rows_of(path, separator=","):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=separator))


def test_a_seed_repeats_the_sheet_and_gives_each_row_its_own_dice(cli, sheet):
    result = aleator.batch(sheet, seed=7)
    assert untimed(result) == untimed(cli.json("batch", sheet, "--seed", 7))
    first, second, _ = (report.to_dict()["events"] for report in result.reports)
    assert first != second
    assert aleator.batch(b"Turn 1\n\n" + SHEET, seed=7, luck=False).reports[0].to_dict()["events"] == first
    assert aleator.batch(SHEET, seed=8, luck=False).reports[0].to_dict()["events"] != first
    assert names_in(sheet.parent) == ["battles.csv"]


@pytest.mark.parametrize(
    ("format", "ending"),
    [
        ("text", "txt"),
        ("json", "json"),
        ("bbcode", "bbcode.txt"),
        ("markdown", "md"),
        ("discord", "discord.txt"),
    ],
)
def test_each_report_is_what_resolve_gives_for_its_row(cli, sheet, format, ending):
    cli.text("batch", sheet, "--out", "turn", "--format", format)
    folder = sheet.parent / "turn"
    headings, *rows = rows_of(folder / "results.csv")
    for stem, row in zip(["01-ford", "02-ford", "03-men-v-men"], rows, strict=True):
        cells = dict(zip(headings, row, strict=True))
        alone = ["resolve", folder / f"{stem}.scenario.json", "--seed", cells["Seed"]]
        assert cells["Report"] == f"{stem}.{ending}"
        assert (folder / cells["Report"]).read_text("utf-8") == cli.text(*alone, "--format", format)
        report = cli.json(*alone)
        assert cells["Winner"] == report["winner"]
        assert int(cells["Defender survivors"]) == report["sides"]["defender"]["survivors"]


def test_each_sealed_report_verifies_alone(cli, sheet):
    commitment = cli.json("seal", sheet, "--out", "secret")["commitment"]
    sealed = ["batch", sheet, "--secret", "secret", "--phrase", "for the Lady", "--phrase", "waaagh"]
    result = cli.json(*sealed, "--out", "turn.xlsx", "--reports", "bbcode,json")
    assert (result["commitment"], result["phrases"]) == (commitment, ["for the Lady", "waaagh"])
    for row in result["rows"]:
        for name in row["files"][:2]:
            assert aleator.verify(sheet.parent / "turn-reports" / name, commitment=commitment).ok
    assert "leave the seed out" in cli.refusal(*sealed, "--seed", 1)
    sheet.write_bytes(SHEET.replace(b"900", b"950"))
    assert "row 4 has changed since it was sealed" in cli.refusal(*sealed, "--out", "again")
    assert names_in(sheet.parent) == ["battles.csv", "secret", "turn-reports", "turn.xlsx"]


def test_a_dba_row_counts_elements():
    result = aleator.batch(csv_of("Scenario", "standard", "ford"), seed=1, luck=False)
    dba, ars = result.to_dict()["rows"]
    assert (dba["system"], dba["sides"]["attacker"]["start"]) == ("dba", 12)
    assert (ars["system"], ars["sides"]["attacker"]["start"]) == ("ars", 2000)


def test_a_bad_row_stops_everything_before_any_die(cli, sheet, monkeypatch):
    monkeypatch.delattr(batch_module, "on_seeded_dice")
    sheet.write_bytes(SHEET + b"\nLate,,x,50,")
    message = cli.refusal("batch", "battles.csv", "--out", "turn")
    assert message.startswith('Error: battles.csv: row 5, column C "Attacker men": "x" is not a number')
    assert names_in(sheet.parent) == ["battles.csv"]


def test_an_interrupted_batch_leaves_nothing(cli, sheet, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("aleator._spreadsheets.outcomes.write_sheet", interrupt)
    assert cli.run("batch", sheet, "--out", "turn.csv").exit_code == 130
    assert names_in(sheet.parent) == ["battles.csv"]


def test_nothing_is_overwritten(cli, sheet):
    (sheet.parent / "empty").mkdir()
    for out in ("turn", "turn.csv", "empty"):
        cli.text("batch", sheet, "--out", out, "--no-luck")
    before = {path: path.read_bytes() for path in sheet.parent.rglob("*.*")}
    for out in ("battles.csv", "turn", "turn.csv", "turn.xlsx", "empty", "."):
        assert "already exists" in cli.refusal("batch", sheet, "--out", out)
    assert "cannot be written" in cli.refusal("batch", sheet, "--out", "no/such/folder")
    assert "name a .csv, an .xlsx or a folder" in cli.refusal("batch", sheet, "--out", "turn.ods")
    assert {path: path.read_bytes() for path in sheet.parent.rglob("*.*")} == before


def test_names_become_neither_formulas_nor_paths(tmp_path):
    names = ["=1+1", "@SUM(A1)", "-2+3", "a;=1+1", "../../CON", "Ærø 戦", "#REF", "x" * 200]
    data = csv_of(",".join(HEADINGS), *(f"{name},{name},100,100,{name}" for name in names))
    aleator.batch(data, out=tmp_path / "a.csv", luck=False)
    aleator.batch(data, out=tmp_path / "b.xlsx", luck=False)

    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    for separator in ",;":
        cells = [cell for row in rows_of(tmp_path / "a.csv", separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert rows_of(tmp_path / "a.csv")[1][1] == "'=1+1"
    written = openpyxl.load_workbook(tmp_path / "b.xlsx").active
    assert [cell.value for cell in written["B"][1:]] == names
    assert {cell.data_type for row in written for cell in row} == {"s", "n"}
    stems = ["01-1-1", "02-sum-a1", "03-2-3", "04-a-1-1", "05-con", "06-ærø-戦", "07-ref", "08-" + "x" * 40]
    assert names_in(tmp_path / "a-reports")[1::2] == [f"{stem}.txt" for stem in stems]


def test_the_template_is_a_sheet_that_fights(cli, sheet):
    assert "batch" in cli.json("examples")["sheets"]
    printed = aleator.batch(cli.text("examples", "batch").encode(), seed=1, luck=False).to_dict()
    assert (len(printed["rows"]), printed["notes"]) == (4, [])
    for name in ("mine.csv", "mine.xlsx"):
        cli.text("examples", "batch", "--out", name)
        assert aleator.batch(name, seed=1, luck=False).to_dict()["rows"] == printed["rows"]
        assert "already exists" in cli.refusal("examples", "batch", "--out", name)


def test_a_batch_shows_itself(cli, sheet):
    result = aleator.batch(workbook([*HEADINGS, "Weather"], ["$a^$", None, 5000, 50, None, "rain"]), seed=3)
    assert repr(result).splitlines()[1].split()[:3] == ["2", "$a^$", "Attacker"]
    assert 'Columns not read: "Weather".' in repr(result)
    assert list(result.to_frame()[["winner", "defender_losses"]].iloc[0]) == ["attacker", 50]
    axes = result.plot()
    axes.figure.canvas.draw()
    assert axes.patches[1].get_width() == 1
    assert json.dumps(result.to_dict())
    assert cli.text("batch", sheet, "--format", "bbcode").count("Dice from seed") == 3


def test_options_are_checked():
    assert "give its secret too" in refusal(aleator.batch, SHEET, phrases=["hello"])
    assert 'reports: "pdf" is not known' in refusal(aleator.batch, SHEET, reports="pdf")
    assert "add --units FILE" in refusal(aleator.batch, SHEET, assume={"save": 7})
    assert "nowhere.csv: cannot be read" in refusal(aleator.batch, "nowhere.csv")


def test_a_sheet_with_imported_units_can_be_sealed(tmp_path):
    units = csv_of("Name,WS,S,T,W,I,A", "Eels,4,4,4,1,4,1")
    with_units = {"units": units, "assume": {"save": "none"}}
    data = csv_of("Attacker race,Attacker men,Defender men", "Eels,200,300")
    (tmp_path / "eels.csv").write_bytes(data)
    with pytest.warns(UserWarning, match="as you assumed|ward save"):
        sealed = aleator.seal(tmp_path / "eels.csv", **with_units)
    (report,) = aleator.batch(data, secret=sealed, phrases=["hello"], **with_units).reports
    assert aleator.verify(report.to_bbcode(), commitment=sealed.commitment).ok
    assert report.to_dict()["sides"]["attacker"]["troops"][0]["profile"]["s"] == 4
