"""The folder of sealed battles. Each has its secret, as `aleator seal` writes it, and a file of notes."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, Self

from pydantic import AwareDatetime, BaseModel, ValidationError

from aleator._errors import ScenarioError, blamed_on
from aleator._io.files import read_bytes, whole_file, write_new, writing
from aleator._sealed.secret import MAX_SECRET_BYTES, Secret

_SECRET, _NOTES = ".secret.json", ".notes.json"


class Notes(BaseModel):
    format: Literal[1] = 1
    note: str = ""
    sealed: AwareDatetime
    phrases: list[str] | None = None
    """The battle was resolved with these."""


class Entry:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.name.removesuffix(_SECRET)
        self._notes = path.with_name(self.name + _NOTES)

    @classmethod
    def all_in(cls, folder: Path) -> list[Self]:
        return [cls(path) for path in folder.glob(f"*{_SECRET}")]

    @classmethod
    def find(cls, folder: Path, name: str) -> Self:
        """Looks among the entries that are there, so that no path is ever made from a request."""
        for entry in cls.all_in(folder):
            if entry.name == name:
                return entry
        raise ScenarioError("This sealed battle is no longer on the desk.")

    @classmethod
    def add(cls, folder: Path, secret: Secret, note: str) -> Self:
        entry = cls(folder / f"{secret.commitment}{_SECRET}")
        if not entry.path.exists():
            write_new("folder", entry.path, secret.to_text(), private=True)
            entry.keep(Notes(note=note, sealed=datetime.now(UTC)))
        return entry

    def secret(self) -> Secret:
        with blamed_on(self.path.name):
            return Secret.parse(read_bytes(self.path, MAX_SECRET_BYTES))

    def notes(self) -> Notes:
        """A secret that was copied in by hand has none yet."""
        if not self._notes.exists():
            return Notes(sealed=datetime.now(UTC))
        with blamed_on(self._notes.name):
            try:
                return Notes.model_validate_json(read_bytes(self._notes, MAX_SECRET_BYTES))
            except ValidationError:
                raise ScenarioError(
                    "this file is damaged, or from a newer release; the secret is safe"
                ) from None

    def keep(self, notes: Notes) -> None:
        with whole_file(self._notes, (".json",)) as partial:
            partial.write_text(json.dumps(notes.model_dump(mode="json"), indent=1) + "\n", "utf-8")

    def delete(self) -> None:
        with writing("folder", self.path):
            self.path.unlink(missing_ok=True)
            self._notes.unlink(missing_ok=True)
