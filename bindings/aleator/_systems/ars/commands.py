"""`aleator import`."""

import click

from aleator._io.terminal import say
from aleator._systems.commands import READING, formats, show


@click.command("import", params=[click.Argument(["file"]), *READING, formats("toml")])
def import_units(file: str, assume: dict[str, str], worksheet: str | None, format: str) -> None:
    """Unit profiles from a spreadsheet or a roster. As toml, they are ready to paste into a scenario.

    FILE is CSV, .xlsx, BattleScribe's .ros or .rosz, or New Recruit's JSON.
    """
    from aleator._systems.ars.units.reading import read_units

    units = read_units(file, assume=assume, worksheet=worksheet)
    if format == "toml":
        say(units.to_toml(), in_utf8=True)
    else:
        show(units, format)


COMMANDS = [import_units]
