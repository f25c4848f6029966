"""Prints to a terminal or a pipe, whatever its encoding."""

import io
import sys

import click

_ASCII_BARS = str.maketrans("█▉▊▋▌▍▎▏", "#####   ")


def say(text: str, *, in_utf8: bool = False) -> None:
    """Text that will be read back needs `in_utf8`, since none of its letters may be replaced."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        if in_utf8:
            sys.stdout.reconfigure(encoding="utf-8")
        elif not sys.stdout.encoding.lower().startswith("utf"):
            sys.stdout.reconfigure(errors="replace")
            text = text.translate(_ASCII_BARS)
    try:
        click.echo(text)
    except BrokenPipeError:
        raise  # Click exits quietly.
    except OSError as error:
        raise click.ClickException(f"the output cannot be written: {error.strerror}") from None


def warn(message: object) -> None:
    click.echo(f"Warning: {message}", err=True)
