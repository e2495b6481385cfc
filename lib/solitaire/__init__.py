"""The handheld program. Every module here is internal."""
