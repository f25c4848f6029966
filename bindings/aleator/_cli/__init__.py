"""The `aleator` command."""

from aleator._cli import battles, lab, sealed, sheets, web
from aleator._cli.common import main

__all__ = ["battles", "lab", "main", "sealed", "sheets", "web"]
