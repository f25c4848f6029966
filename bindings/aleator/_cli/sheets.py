"""The commands that read spreadsheets and rosters."""
