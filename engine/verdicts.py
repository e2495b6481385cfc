"""What a search can say about a position."""

WINNABLE = "winnable"
LOST = "lost"
UNKNOWN = "unknown"
PROGRESS = "progress"  # of a line that only gets a stalled game going again
