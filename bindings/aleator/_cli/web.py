"""The command that starts the web page."""

import json
from typing import Any

import click

from aleator._cli.common import formats, main, say


@main.command()
@click.option("--port", metavar="N", help="If absent, 8642, or a free one if that is taken.")
@click.option("--browser/--no-browser", default=True, help="Whether to open the page in your browser.")
@click.option("--folder", metavar="DIR", help="Where to keep sealed battles. Your own data folder if absent.")
@formats()
def serve(port: Any, browser: bool, folder: str | None, format: str) -> None:
    """Open the GM's desk, a web page on this computer only."""
    from aleator._web.serve import Server

    server = Server(port, folder)
    say(
        json.dumps({"url": server.url, "folder": str(server.folder)})
        if format == "json"
        else server.greeting()
    )
    if browser:
        server.open_browser()
    server.wait()
