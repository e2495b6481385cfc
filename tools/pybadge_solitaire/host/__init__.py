"""This computer: its paths, files and streams, and the error that the command reports."""
