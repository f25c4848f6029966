"""Battles whose dice the players can check. docs/reference/sealed.md specifies every hash."""
