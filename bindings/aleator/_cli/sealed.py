"""The commands that seal and verify battles."""
