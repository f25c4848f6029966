"""The `aleator` command."""

import os
import warnings
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import click

from aleator._cli import battles
from aleator._core import VERSION
from aleator._errors import ScenarioError
from aleator._io.terminal import warn
from aleator._systems.load import system_modules

_BAD_INPUT = 2
_INTERRUPTED = 130


def _commands() -> Iterator[click.Command]:
    """A module is imported only when it is reached, so that the first commands start sooner."""
    yield from battles.COMMANDS
    yield from import_module("aleator._cli.lab").COMMANDS
    for module in system_modules("commands"):
        yield from module.COMMANDS
    for name in ("examples", "gm", "campaign"):
        yield from import_module(f"aleator._cli.{name}").COMMANDS


class _Main(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # Pydantic would otherwise search every installed package for plugins, at each start.
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")
        # On Windows, Click would expand the * of "Kn*", and the $ or % in a phrase.
        return super().main(*arguments, windows_expand_args=False, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(str(each.name) for each in _commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for each in _commands():
            if each.name == cmd_name:
                return each
            self.add_command(each)  # Click suggests the nearest of these for an unknown name.
        return None

    def invoke(self, ctx: click.Context) -> object:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = lambda message, *_, **__: warn(message)
                return super().invoke(ctx)
        except ScenarioError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(_BAD_INPUT)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Main, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="aleator")
def main() -> None:
    """Resolve wargame battles, and find their odds.

    SCENARIO is a TOML or JSON file, or the name of an example. Try: aleator odds ford
    """
