"""What the campaigns share: odds, the folder on disk, orders, and the GM's turn."""
