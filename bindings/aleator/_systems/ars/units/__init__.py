"""Units' profiles, imported from spreadsheets and rosters."""
