"""Text, HTML and plots that every system shares."""
