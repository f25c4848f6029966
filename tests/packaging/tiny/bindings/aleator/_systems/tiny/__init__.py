"""The smallest useful campaign."""
