"""Files that we write appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from aleator._errors import ScenarioError, quoted

TABLE_SUFFIXES = (".csv", ".parquet")


@contextmanager
def writing(option: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ScenarioError(
            f"{option}: {quoted(str(path))} cannot be written: {error.strerror or error}"
        ) from None


@contextmanager
def whole_file(out: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Gives a path to write to. It is made at once, so that a bad place is refused before any work."""
    if out.suffix.lower() not in suffixes:
        raise ScenarioError(
            f"out: {quoted(str(out))} is of the wrong kind; end it with {' or '.join(suffixes)}"
        )
    partial = out.with_name(f".{out.name}.{os.getpid()}.part")
    with writing("out", out):
        partial.touch()
        try:
            yield partial
            partial.replace(out)
        finally:
            partial.unlink(missing_ok=True)
