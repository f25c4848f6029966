"""The `aleator` command."""

from aleator._cli import battles, campaign, lab, sealed, sheets, web
from aleator._cli.common import main

__all__ = ["battles", "campaign", "lab", "main", "sealed", "sheets", "web"]
