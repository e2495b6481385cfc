"""Merges our modules into a few units, so that the source can stay plain and the board's RAM free.

`modules` reads each file, with the help of `simplifying` and `scopes`. `program` finds what each
name means, and `effects` which statements do more than define one. `units` says where each module
goes, `naming` what things are called there, and `output` writes it.
"""

FOLDER = "lib/solitaire/linked/"
