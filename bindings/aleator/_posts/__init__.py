"""Reports for forums and chat."""
