"""The solver of Golf and TriPeaks."""
