"""Looks for files on the drive."""

import os


def size_of(path: str) -> int:
    """In bytes, or -1 if there is no such file or folder."""
    try:
        return os.stat(path)[6]
    except OSError:
        return -1
