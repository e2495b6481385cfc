"""The real firmware in a window, with the keys alone, at the pace of a board."""

import os
from collections.abc import Callable

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from pybadge_solitaire.emulator.handheld import Handheld
from pybadge_solitaire.sim.window import LONGEST_FRAME_MS, PlainWindow

_FRAMES_A_SECOND = 60


class FirmwareWindow(PlainWindow):
    def __init__(self, handheld: Handheld, scale: int, title: str) -> None:
        super().__init__(scale, title)
        self._handheld = handheld

    def run(self, after_frame: Callable[[], None]) -> None:
        clock = pygame.time.Clock()
        while self.frame(min(clock.tick(_FRAMES_A_SECOND), LONGEST_FRAME_MS)):
            after_frame()

    def frame(self, milliseconds: int) -> bool:
        """Pass on the keys, run the board a while and show it. False once closed."""
        if not self._take_events():
            return False
        self._handheld.run(milliseconds)
        board = self._handheld.board
        if self._is_new(board.count.pixels):
            self._draw_board(board.image())
            pygame.display.flip()
        return True

    def _key(self, button: str, down: bool) -> None:
        self._handheld.queue_button(button, down)
