"""One solver for each game, named like its rules. A game need not have one."""
