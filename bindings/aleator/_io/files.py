"""Files that we write appear whole or not at all, and those that we read have a limit."""

import glob
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
def all_or_nothing(target: Path, name: str = "") -> Iterator[Path]:
    """Gives a path at which to make a file or a folder, which takes the target's place if the block ends well.

    What a killed process left is cleared. A caller that holds a lock can `name` the path.
    """
    partial = target.with_name(name or f".{target.name}.{os.getpid()}.part")
    _remove(partial)
    for left in target.parent.glob(f".{glob.escape(target.name)}.*.part"):
        if _has_died(left.name.split(".")[-2]):
            _remove(left)
    try:
        yield partial
        if partial.is_dir() and target.is_dir():  # The target is kept, since someone may be standing in it.
            for file in partial.iterdir():
                file.rename(target / file.name)
        else:
            partial.replace(target)
    finally:
        _remove(partial)


def _has_died(process: str) -> bool:
    """On Windows a signal would kill it, but there a file that is in use cannot be removed."""
    if os.name == "nt" or not process.isdecimal():
        return process.isdecimal()
    try:
        os.kill(int(process), 0)
    except (OSError, OverflowError) as error:
        return isinstance(error, ProcessLookupError)
    return False


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


@contextmanager
def whole_file(out: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """Gives a path to write to. It is made at once, so that a bad place is refused before any work."""
    if out.suffix.lower() not in suffixes:
        raise ScenarioError(
            f"out: {quoted(str(out))} is of the wrong kind; end it with {' or '.join(suffixes)}"
        )
    with writing("out", out), all_or_nothing(out) as partial:
        partial.touch()
        yield partial


def write_durably(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Makes a new file, which is on the disk when this returns."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        path.unlink()
        raise


def write_new(option: str, out: Path, text: str, *, private: bool = False) -> None:
    """Replaces nothing, since the file might be a secret. Only its owner can read a `private` one."""
    with writing(option, out):
        try:
            write_durably(out, text.encode(), 0o600 if private else 0o666)
        except FileExistsError:
            raise ScenarioError(f"{option}: {quoted(str(out))} already exists; choose a new name") from None


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        raise ScenarioError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    return require_at_most(data, most)


@contextmanager
def damage_named(path: Path, mend: str) -> Iterator[None]:
    """Gives the true cause if a file that we stored cannot be read back. `mend` is for one that is lost."""
    try:
        yield
    except ScenarioError:
        raise
    except FileNotFoundError:
        raise ScenarioError(f"{path}: this file is missing; {mend}") from None
    except OSError as error:
        raise ScenarioError(f"{path}: this file cannot be read: {error.strerror or error}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        fault = "damaged or edited" if path.stat().st_size else "empty"
        raise ScenarioError(f"{path}: this file is {fault}; {mend}") from None


def require_at_most(data: bytes, most: int) -> bytes:
    if len(data) > most:
        raise ScenarioError(f"the file is past the limit of {most:,} bytes")
    return data


def decoded(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32, or else what Windows calls ANSI.

    A detector that goes by statistics takes some short texts in UTF-8 or ANSI for Chinese in UTF-16.
    """
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
