"""What a search can say about a position."""

WINNABLE = "winnable"
LOST = "lost"
UNKNOWN = "unknown"
