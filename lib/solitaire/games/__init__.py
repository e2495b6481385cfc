"""For each game: its table (a class `View`), its rules pages and its book of winnable deals."""
