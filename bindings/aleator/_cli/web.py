"""The command that starts the web page."""
