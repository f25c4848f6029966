"""Files that we write appear whole or not at all, and those that we read have a limit."""

import json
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


def write_new(option: str, out: Path, text: str, *, private: bool = False) -> None:
    """Replaces nothing, since the file might be a secret. Only its owner can read a `private` one."""
    with writing(option, out):
        try:
            descriptor = os.open(out, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600 if private else 0o666)
        except FileExistsError:
            raise ScenarioError(f"{option}: {quoted(str(out))} already exists; choose a new name") from None
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(text.encode())
                file.flush()
                os.fsync(descriptor)
        except BaseException:
            out.unlink()
            raise


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise ScenarioError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > most:
        raise ScenarioError(f"the file is past the limit of {most:,} bytes")
    return data


def decoded(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, or else what Windows calls ANSI."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
