"""Sheets of battles, whose rows are ARS battles unless they name another scenario."""

from aleator._systems.ars.sheets.battles import read_sheet

__all__ = ["read_sheet"]
