"""The games as a PC sees them: their names, their searches run to the end, and their reports."""
