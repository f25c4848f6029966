"""Files, read within a limit and written whole."""
