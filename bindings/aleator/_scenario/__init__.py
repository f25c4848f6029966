"""From a file to a typed scenario, for every system."""
