"""What the campaigns share: a referee, the reading of orders, and views."""
