"""Spider's solver: start at solver.py."""
