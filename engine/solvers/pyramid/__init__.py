"""The solver of Pyramid and Relaxed Pyramid.

solver    which searches make a verdict, and which a hint: start here
pairings  which cards can still be paired with which
places    a position as masks and a time, and what a discard does to it
steps     the discards worth trying from a position
search    the search, and the positions that it has met
"""
