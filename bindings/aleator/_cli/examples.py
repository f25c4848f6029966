"""The command that lists and prints the examples."""

import csv
import json
from pathlib import Path

import click

from aleator._errors import ScenarioError, mend, quoted
from aleator._io.files import whole_file
from aleator._io.terminal import say
from aleator._render.text import table
from aleator._scenario.values import squash
from aleator._spreadsheets.writing import SHEET_SUFFIXES, require_new, write_sheet
from aleator._systems import commands as cli
from aleator._systems.load import EXAMPLE_SHEET, example, examples, load

_OUT = cli.path("--out", None, "Save it as a new file. The sheet can be .csv or .xlsx.")
_SHEETS = {EXAMPLE_SHEET.stem: "A spreadsheet with a battle in each row, for `aleator batch`."}


@click.command("examples", params=[cli.optional("name"), _OUT, cli.formats()])
def _examples(name: str | None, out: Path | None, format: str) -> None:
    """List the examples, or print one as a file to edit. `batch` is a sheet of battles."""
    if name is None and out:
        raise ScenarioError(
            "--out: name the example to save, as in: aleator examples batch --out battles.xlsx"
        )
    if name is None:
        _list(format)
    elif squash(name) in {"batch", "batchcsv"}:
        _give(EXAMPLE_SHEET, out, format)
    elif path := example(name):
        _give(path, out, format)
    else:
        raise ScenarioError(
            f"there is no example named {quoted(name)}; {mend(name, [*examples(), *_SHEETS])}"
        )


def _list(format: str) -> None:
    titles = {name: path.read_text("utf-8").splitlines()[0].lstrip("# ") for name, path in examples().items()}
    listing = "\n".join(line.rstrip() for line in table(list((titles | _SHEETS).items()), left=2))
    cli.tell(listing, {"examples": titles, "sheets": _SHEETS}, format)


def _give(path: Path, out: Path | None, format: str) -> None:
    text, is_sheet = path.read_text("utf-8"), path == EXAMPLE_SHEET
    if out:
        require_new(out)
        with whole_file(out, SHEET_SUFFIXES if is_sheet else (path.suffix,)) as partial:
            if is_sheet:
                write_sheet(partial, out.suffix, "Battles", _cells(text))
            else:
                partial.write_text(text, "utf-8")
        cli.tell_written(out, format)
    elif format == "json":
        say(json.dumps({"sheet": _cells(text)} if is_sheet else load(path).to_dict()))
    else:
        say(text.rstrip())


def _cells(text: str) -> list[list[str | int]]:
    return [[int(cell) if cell.isdigit() else cell for cell in row] for row in csv.reader(text.splitlines())]


COMMANDS = [_examples]
