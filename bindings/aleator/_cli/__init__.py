"""The `aleator` command."""

from aleator._cli import battles, lab
from aleator._cli.common import main

__all__ = ["battles", "lab", "main"]
