"""One battle of Britannia."""
