"""The loop: which screen shows, loading and dropping code, and when to save. It knows no game."""
