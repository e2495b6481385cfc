"""The solver of Pyramid and Relaxed Pyramid. Start at solver.py."""
