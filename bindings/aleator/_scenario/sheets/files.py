"""Opens a GM's file within limits. Its content says what kind it is, whatever it is called."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TypeAlias

from aleator._errors import ScenarioError, blamed_on, quoted
from aleator._io.files import read_bytes, require_at_most

File: TypeAlias = str | os.PathLike[str] | bytes
"""A file is given by its path, or as its content."""

MAX_BYTES = 10_000_000
MAX_UNZIPPED_BYTES = 30_000_000
MAX_ZIPPED_FILES = 2000
SAVE_AS = "save it as .xlsx or CSV (File, Save As)"

_SUFFIXES = {".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers"}
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_WORKBOOKS = {
    "content.xml": "an OpenDocument file (.ods)",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "a Numbers file",
}


def is_sheet(path: str | os.PathLike[str]) -> bool:
    """The name decides, for a command that takes either a scenario or a sheet."""
    return Path(path).suffix.lower() in _SUFFIXES


def path_of(file: str | os.PathLike[str]) -> Path:
    if not isinstance(file, str | os.PathLike):
        raise ScenarioError(f"{quoted(file)} is not a file; give its path, or its content as bytes")
    return Path(os.path.expanduser(file))  # noqa: PTH111 - Path.expanduser raises for an unknown user


def blamed_on_file(file: File) -> AbstractContextManager[None]:
    return blamed_on(os.fspath(file)[:300]) if isinstance(file, str | os.PathLike) else nullcontext()


def content_of(file: File) -> bytes:
    data = (
        require_at_most(file, MAX_BYTES) if isinstance(file, bytes) else read_bytes(path_of(file), MAX_BYTES)
    )
    if not data.strip():
        raise ScenarioError("the file is empty; save it again")
    if data.startswith(_OLD_OFFICE):
        raise ScenarioError(
            f"this is an old workbook (.xls), or one with a password; {SAVE_AS}, with no password"
        )
    return data


@contextmanager
def damage_refused(kind: str) -> Iterator[None]:
    """The zip, XML and workbook libraries raise errors of any type on a damaged file."""
    from defusedxml import DefusedXmlException

    try:
        yield
    except ScenarioError:
        raise
    except Exception as error:
        if isinstance(error, DefusedXmlException) or isinstance(error.__cause__, DefusedXmlException):
            raise ScenarioError(
                f"this {kind} declares XML entities, which are refused; save it again"
            ) from None
        why = quoted(str(error) or type(error).__name__)
        raise ScenarioError(f"this {kind} is damaged or cut short ({why}); save it again") from None


def archive_of(data: bytes) -> zipfile.ZipFile | None:
    """Gives None if the file is not a zip."""
    if not data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    with damage_refused("file"):
        archive = zipfile.ZipFile(io.BytesIO(data))
    members = archive.infolist()
    if len(members) > MAX_ZIPPED_FILES or sum(each.file_size for each in members) > MAX_UNZIPPED_BYTES:
        limit = f"{MAX_UNZIPPED_BYTES:,} bytes in {MAX_ZIPPED_FILES:,} parts"
        raise ScenarioError(f"unzipped, the file is past the limit of {limit}; split it")
    for member in members:
        # Only these two are unpacked a piece at a time, and so no further than their stated size.
        if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise ScenarioError("this file is zipped in an unusual way; save it again")
        if kind := _OTHER_WORKBOOKS.get(member.filename):
            raise ScenarioError(f"this is {kind}; {SAVE_AS}")
    return archive


def unzipped(archive: zipfile.ZipFile, name: str) -> bytes:
    with damage_refused("file"), archive.open(name) as member:
        return member.read(MAX_UNZIPPED_BYTES)


def is_markup(text: str) -> bool:
    return re.match(r"\s*<(\?xml|!|[\w:]+[\s/>])", text) is not None
