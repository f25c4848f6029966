"""Battles whose dice the players can check. docs/sealed.md specifies every hash."""
