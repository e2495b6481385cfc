"""Piles and words onto sprites. It knows no buttons and no rules, and decides nothing."""
