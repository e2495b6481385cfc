"""FreeCell's solvers.

solver      the search for a win: start here
cards       the position, with what each card lies on, and its hash
moves       a position's cost, the moves worth trying, and their estimates
search      the tries, and the positions that each has met
shortening  takes needless moves out of a line
progress    a second solver, which asks only whether the game can go on
"""
