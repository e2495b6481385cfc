"""A folder for each game's solver, named like its rules. A game need not have one.

A book of deals is made by its game's solver. Rebuild it after changing what that search finds.
"""
