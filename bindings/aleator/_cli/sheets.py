"""The commands that read spreadsheets and rosters."""

import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from aleator._cli import examples
from aleator._cli.common import (
    formats,
    main,
    paths_and_values,
    say,
    seed_option,
    set_option,
    show,
    threads_option,
)
from aleator._errors import ScenarioError
from aleator._posts.boxes import STYLES

__all__ = ["examples", "say_in_utf8", "sheet_options"]

_assume_option = click.option(
    "--assume",
    multiple=True,
    metavar="STAT=VALUE",
    callback=paths_and_values,
    help="A value for every unit that lacks this stat, such as save=none. Repeatable.",
)
_worksheet_option = click.option("--worksheet", metavar="NAME", help="Read only this tab of a workbook.")


def sheet_options(command: Callable[..., None]) -> Callable[..., None]:
    """How to read a sheet of battles."""
    units = click.option(
        "--units",
        multiple=True,
        metavar="FILE",
        help="A sheet or roster whose units serve as races. Repeatable.",
    )
    return units(_assume_option(_worksheet_option(command)))


def say_in_utf8(text: str) -> None:
    """For text that is read back, in which no letter may be replaced."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    say(text)


@main.command()
@click.argument("sheet")
@click.option(
    "--out", metavar="FOLDER|FILE", help="A new folder, .csv or .xlsx for the results and the reports."
)
@click.option(
    "--reports",
    multiple=True,
    metavar="FORMAT",
    help="Of the reports' files; --format's if absent. Repeatable.",
)
@seed_option
@click.option(
    "--secret",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="The file that seal wrote for this sheet.",
)
@click.option("--phrase", "phrases", multiple=True, metavar="TEXT", help="A player's phrase. Repeatable.")
@click.option(
    "--luck/--no-luck", default=True, help="Whether to find each battle's odds, which takes most of the time."
)
@sheet_options
@set_option
@threads_option
@formats(*STYLES)
def batch(sheet: str, format: str, reports: tuple[str, ...], **options: Any) -> None:
    """One battle for each row of a CSV or .xlsx sheet. `aleator examples batch` prints one to copy."""
    from aleator._spreadsheets import batch

    if reports and options["out"] is None:
        raise ScenarioError("--reports: it chooses the files to write; add --out FOLDER")
    result = batch.batch(sheet, reports=reports or format, **options)
    if format in STYLES and options["out"] is None:
        for note in result._data["notes"]:
            click.echo(f"Warning: {note}", err=True)
        say_in_utf8("\n\n".join(report._text(format) for report in result.reports))
    else:
        show(result, format)


@main.command("import")
@click.argument("file")
@_assume_option
@_worksheet_option
@formats("toml")
def import_units(file: str, format: str, **options: Any) -> None:
    """Unit profiles from a spreadsheet or a roster. As toml, they are ready to paste into a scenario.

    FILE is CSV, .xlsx, BattleScribe's .ros or .rosz, or New Recruit's JSON.
    """
    from aleator._systems.ars.units.reading import read_units

    units = read_units(file, **options)
    if format == "toml":
        say_in_utf8(units.to_toml())
    else:
        show(units, format)
