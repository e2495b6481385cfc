"""Klondike's solvers.

solver    the search for a win: start here
cards     the cards as that search holds them, and a position's key
moves     the moves worth trying, at each breadth
search    one try, and the positions that it has met
line      the turns of the stock, put into a path
progress  a second solver, which asks only whether the game can go on
"""
