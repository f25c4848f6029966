"""The GM's desk: a page on this computer, over the Python API."""
