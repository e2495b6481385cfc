"""The simulator. It replaces the board, never the game."""
