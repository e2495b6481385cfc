"""Merges our modules into a few units, so that the source can stay plain and the board's RAM free.

`modules` reads each file, with the help of `simplifying` and `scopes`. `program` finds what each
name means, `units` where each statement goes, `naming` what it is called there, and `output` writes
it. Whatever could change the program's meaning is refused.
"""

FOLDER = "lib/solitaire/linked/"
