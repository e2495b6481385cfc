"""Moving about a list of one or two columns."""

from solitaire.device.keys import across, down


def steer(index: int, count: int, rows: int, button: int) -> int:
    """The item that a direction leads to."""
    if across(button) and count > rows:
        return min((index + rows) % (2 * rows), count - 1)
    return (index + down(button)) % count
