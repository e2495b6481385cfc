"""For each game: its `Table`, which describes and never draws, its rules pages and its book."""
