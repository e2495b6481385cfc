"""Measures the shipped program on a 32-bit interpreter. docs/performance.md has the method."""
