"""The size of the screen, in pixels."""

from engine import const

WIDTH = const(160)
HEIGHT = const(128)
