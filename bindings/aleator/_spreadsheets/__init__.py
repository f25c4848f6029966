"""Fights a sheet of battles, and writes its results as a sheet."""
