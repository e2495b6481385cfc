"""Aces High's solver."""
