"""What goes on the CIRCUITPY drive, and how it gets there."""
