"""The games. Each has a package named for it, and nothing else knows it by name."""
