"""The commands that read spreadsheets and rosters."""

from collections.abc import Callable
from typing import Any

import click

from aleator._cli import examples
from aleator._cli.common import formats, main, paths_and_values, say, show

__all__ = ["examples", "sheet_options"]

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
        "--units", multiple=True, metavar="FILE", help="A sheet or roster whose units serve as races. Repeatable."
    )
    return units(_assume_option(_worksheet_option(command)))


@main.command("import")
@click.argument("file")
@_assume_option
@_worksheet_option
@formats("toml")
def import_units(file: str, format: str, **options: Any) -> None:
    """Unit profiles from a spreadsheet or a roster. As toml, they are ready to paste into a scenario.

    FILE is CSV, .xlsx, BattleScribe's .ros or .rosz, or New Recruit's JSON.
    """
    from aleator._sheets.units import read_units

    units = read_units(file, **options)
    if format == "toml":
        say(units.to_toml())
    else:
        show(units, format)
