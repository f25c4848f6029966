"""Britannia, with its Ireland add-on."""
