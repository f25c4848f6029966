"""The GM's commands, which seal, verify and fight many battles, and start the web page."""

import sys
from pathlib import Path
from typing import Any

import click

from aleator._campaign.audit import verify
from aleator._errors import ScenarioError
from aleator._io.terminal import say, warn
from aleator._posts.boxes import STYLES, require_a_post
from aleator._sealed.seal import seal
from aleator._sealed.verify import MAX_REPORT_BYTES
from aleator._spreadsheets.batch import batch
from aleator._systems import commands as cli

_SHEET = (cli.repeatable("--units", "FILE", "A sheet or roster whose units serve as races."), *cli.READING)


@click.command(
    "seal",
    params=[
        cli.SCENARIO,
        cli.path("--out", "SECRET", "A new file for the secret.", required=True),
        *_SHEET,
        cli.SET,
        *cli.PLAYERS,
        cli.POST_LIMIT,
        cli.formats(*STYLES),
    ],
)
def _seal(format: str, post_limit: str | None, **options: Any) -> None:
    """Print the commitment to post before a battle. A .csv or .xlsx sheet of battles gets one for all."""
    require_a_post([format], False, post_limit)
    sealed = seal(**options)
    if format in STYLES:
        say("\n\n".join(sealed._post(format, post_limit)), in_utf8=True)
    else:
        cli.show(sealed, format)


@click.command(
    "verify",
    params=[
        click.Argument(["report"]),
        cli.option("--commitment", "HEX", "The one that was posted before the battle."),
        cli.repeatable("--phrase phrases", "TEXT", "One that must have been used."),
        cli.option("--max-seconds", "S", "Refuse a report that takes longer to check."),
        cli.THREADS,
        cli.formats(),
    ],
)
def _verify(report: str, format: str, **options: Any) -> None:
    """Check a sealed report: a file with its JSON or a pasted post, or - for standard input. Or replay a campaign's folder.

    Exits 0 if it follows from the commitment, 1 if it does not, and 3 if another release must replay it.
    """
    source = sys.stdin.buffer.read(MAX_REPORT_BYTES + 1) if report == "-" else Path(report)
    found = verify(source, **{name: value for name, value in options.items() if value is not None})
    cli.show(found, format)
    sys.exit(found.exit_code)


@click.command(
    "batch",
    params=[
        click.Argument(["sheet"]),
        cli.option("--out", "FOLDER|FILE", "A new folder, .csv or .xlsx for the results and the reports."),
        cli.repeatable("--reports", "FORMAT", "Of the reports' files; --format's if absent."),
        cli.SHORT,
        cli.POST_LIMIT,
        cli.PAGE,
        cli.SEED,
        cli.path("--secret", "FILE", "The file that seal wrote for this sheet."),
        cli.PHRASES,
        cli.flag(
            "--luck/--no-luck", "Whether to find each battle's odds, which takes most of the time.", True
        ),
        *_SHEET,
        cli.SET,
        cli.THREADS,
        cli.formats(*STYLES),
    ],
)
def _batch(format: str, out: str | None, reports: tuple[str, ...], **options: Any) -> None:
    """One battle for each row of a CSV or .xlsx sheet. `aleator examples batch` prints one to copy."""
    if reports and out is None:
        raise ScenarioError("--reports: it chooses the files to write; add --out FOLDER")
    result = batch(out=out, reports=reports or format, **options)
    if format in STYLES and out is None:
        for note in result._data["notes"]:
            warn(note)
        shape = options["short"], options["post_limit"], options["page"]
        say("\n\n".join(report._text(format, *shape) for report in result.reports), in_utf8=True)
    else:
        cli.show(result, format)


@click.command(
    params=[
        cli.option("--port", "N", "If absent, 8642, or a free one if that is taken."),
        cli.flag("--browser/--no-browser", "Whether to open the page in your browser.", True),
        cli.option(
            "--folder", "DIR", "Where to keep sealed battles and campaigns. Your own data folder if absent."
        ),
        cli.formats(),
    ]
)
def serve(port: str | None, browser: bool, folder: str | None, format: str) -> None:
    """Open the GM's desk, a web page on this computer only."""
    from aleator._web.serve import Server

    server = Server(port, folder)
    cli.tell(server.greeting(), {"url": server.url, "folder": str(server.folder)}, format)
    if browser:
        server.open_browser()
    server.wait()


COMMANDS = [_seal, _verify, _batch, serve]
