"""Links our modules into a few units, so that the source can stay plain and the board's RAM free.

In order: `scopes` and `modules` read each file, `units` groups them, `program` finds what is used,
`naming` and `attributes` choose names, sparing those known `outside`, and `output` writes the units
by editing `text`, last of all their `strings` and their `searching` for modules. `guest` does a
little of the same for the benchmark's stand-ins.
"""
