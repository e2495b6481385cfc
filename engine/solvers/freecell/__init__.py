"""FreeCell: solver.py looks for a win, and progress.py for any way to go on."""
