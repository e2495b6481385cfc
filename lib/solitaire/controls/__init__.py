"""A button becomes a move or a request. Nothing here draws, so it all runs with no display."""
