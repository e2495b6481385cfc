"""What `check` asks of a game."""
