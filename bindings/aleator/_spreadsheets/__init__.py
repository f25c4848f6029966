"""Spreadsheets of battles, and the units in spreadsheets and rosters."""
