"""Links our modules into a few units, so that the source can stay plain and the board's RAM free.

In order: `scopes` and `modules` read each file, `units` groups them, `program` finds what is used,
`naming` chooses names, and `output` writes the units by editing `text`.
"""
