"""What a table's controls can be doing."""

from engine import const

CHOOSING = const(0)
MOVING = const(1)  # a move is made, but what follows from it waits until it has been shown
WARNED = const(2)  # B would pass up a gain
ASKING = const(3)
THINKING = const(4)  # they have asked for a search, which is about to take their place
ENDED = const(5)  # won, or at a dead end
