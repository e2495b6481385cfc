"""Saving: the record, where it is kept, and when it is written. See docs/saves.md."""
