"""The JSON of results, and the view through which a system shows it."""
