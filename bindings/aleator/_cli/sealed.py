"""The commands that seal and verify battles."""

import sys
from pathlib import Path
from typing import Any

import click

from aleator._cli.common import formats, main, scenario_argument, set_option, show, threads_option
from aleator._cli.sheets import sheet_options


@main.command()
@scenario_argument
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="SECRET",
    help="A new file for the secret.",
)
@sheet_options
@set_option
@formats()
def seal(scenario: str, format: str, **options: Any) -> None:
    """Print the commitment to post before a battle. A .csv or .xlsx sheet of battles gets one for all."""
    from aleator._sealed import seal

    show(seal.seal(scenario, **options), format)


@main.command()
@click.argument("report")
@click.option("--commitment", metavar="HEX", help="The one that was posted before the battle.")
@click.option(
    "--phrase", "phrases", multiple=True, metavar="TEXT", help="One that must have been used. Repeatable."
)
@click.option("--max-seconds", metavar="S", help="Refuse a report that takes longer to check.")
@threads_option
@formats()
def verify(report: str, format: str, **options: Any) -> None:
    """Check a sealed report: a file with its JSON or a pasted post, or - for standard input.

    Exits 0 if it follows from the commitment, 1 if it does not, and 3 if another release must replay it.
    """
    from aleator._sealed import verify

    source = sys.stdin.buffer.read(verify.MAX_REPORT_BYTES + 1) if report == "-" else Path(report)
    verdict = verify.verify(source, **{name: value for name, value in options.items() if value is not None})
    show(verdict, format)
    sys.exit(verdict.exit_code)
