"""The command that lists and prints the examples."""

import json
from pathlib import Path

import click

import aleator
from aleator._cli.common import formats, main, say
from aleator._errors import ScenarioError, mend, quoted
from aleator._io.files import whole_file
from aleator._render.text import printable, table
from aleator._scenario.values import squash
from aleator._systems.load import example, examples

_SHEET = Path(__file__).parent.parent / "examples" / "batch.csv"
_SHEET_TITLE = "A spreadsheet with a battle in each row, for `aleator batch`."


@main.command("examples")
@click.argument("name", required=False)
@click.option(
    "--out", type=click.Path(path_type=Path), help="Save it as a new file. The sheet can be .csv or .xlsx."
)
@formats()
def show_examples(name: str | None, out: Path | None, format: str) -> None:
    """List the examples, or print one as a file to edit. `batch` is a sheet of battles."""
    if name is None and out:
        raise ScenarioError(
            "--out: name the example to save, as in: aleator examples batch --out battles.xlsx"
        )
    if name is None:
        _list(format)
        return
    path = _SHEET if squash(name) in {"batch", "batchcsv"} else example(name)
    if path is None:
        raise ScenarioError(
            f"there is no example named {quoted(name)}; {mend(name, [*examples(), _SHEET.stem])}"
        )
    text = path.read_text("utf-8")
    if out:
        _save(text, path, out)
        say(json.dumps({"out": str(out)}) if format == "json" else printable(f"Wrote {out}."))
    elif format == "json":
        say(json.dumps({"sheet": _cells(text)} if path == _SHEET else aleator.load(path).to_dict()))
    else:
        say(text.rstrip())


def _list(format: str) -> None:
    titles = {name: path.read_text("utf-8").splitlines()[0].lstrip("# ") for name, path in examples().items()}
    sheets = {_SHEET.stem: _SHEET_TITLE}
    listing = "\n".join(line.rstrip() for line in table(list((titles | sheets).items()), left=2))
    say(json.dumps({"examples": titles, "sheets": sheets}) if format == "json" else listing)


def _cells(text: str) -> list[list[str | int]]:
    import csv

    return [[int(cell) if cell.isdigit() else cell for cell in row] for row in csv.reader(text.splitlines())]


def _save(text: str, path: Path, out: Path) -> None:
    from aleator._spreadsheets.writing import SHEET_SUFFIXES, require_new, write_sheet

    require_new(out)
    with whole_file(out, SHEET_SUFFIXES if path == _SHEET else (path.suffix,)) as partial:
        if path == _SHEET:
            write_sheet(partial, out.suffix, "Battles", _cells(text))
        else:
            partial.write_text(text, "utf-8")
