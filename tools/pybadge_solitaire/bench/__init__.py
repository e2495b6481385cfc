"""Measures the shipped program. docs/performance.md has the method."""
