"""A window with the screen and the keys. The simulator's adds the lights, sound and mouse."""

import array
import os
import sys
from collections.abc import Callable

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame
from PIL import Image

from pybadge_solitaire.guest.probe import LOADING, STEP_MS
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.streams import libraries_hushed
from pybadge_solitaire.sim.machine import Machine
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.device.ticks import DOUBLE_TAP_MS
from solitaire.pointer.asking import NAMES
from solitaire.pointer.pointer import CANCEL, DOWN, MOVE, UP

KEYS = {
    pygame.K_LEFT: "LEFT",
    pygame.K_RIGHT: "RIGHT",
    pygame.K_UP: "UP",
    pygame.K_DOWN: "DOWN",
    pygame.K_x: "A",
    pygame.K_a: "A",
    pygame.K_z: "B",
    pygame.K_b: "B",
    pygame.K_RETURN: "START",
    pygame.K_BACKSPACE: "SELECT",
}
LEGEND = (
    ("D-pad", "Arrows"),
    ("B", "Z or B"),
    ("A", "X or A"),
    ("Select", "Backspace"),
    ("Start", "Enter"),
)
LONGEST_FRAME_MS = 100  # after a longer stall, the board does not hurry to catch up
_ASKS_AT, _ASK_HEIGHT, _ASK_MARGIN = 84, 26, 6  # in the footer: Undo, Hint and Menu
_CASE, _LABEL, _KEY = (24, 26, 32), (255, 210, 60), (225, 228, 235)
_ASK_PAPER = (52, 56, 68)
_SAMPLE_RATE = 44_100


def require_screen() -> None:
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    try:
        if has_screen:
            with libraries_hushed():
                pygame.display.init()
            if pygame.display.get_driver() not in ("dummy", "offscreen"):
                return
    except pygame.error:
        pass
    raise UserError(
        "there is no screen for a window; play a script instead, such as: "
        'play --deal 1 --script "B RIGHT A" --screenshot table.png'
    )


class PlainWindow:
    FOOTER = 52  # under the screen
    LEGEND_AT = 16  # in the footer

    def __init__(self, scale: int, title: str) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption(title)
        size = (WIDTH * scale, HEIGHT * scale + self.FOOTER)
        self.surface = pygame.display.set_mode(size, pygame.RESIZABLE)
        self._font = pygame.font.Font(None, 22 if scale > 2 else 15)
        self._drawn: object = None

    def _take_events(self) -> bool:
        """False once closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in KEYS:
                self._key(KEYS[event.key], event.type == pygame.KEYDOWN)
            elif event.type == pygame.WINDOWEXPOSED:
                self._drawn = None
            else:
                self._mouse(event)
        return True

    def _key(self, button: str, down: bool) -> None:
        raise NotImplementedError

    def _mouse(self, event: pygame.event.Event) -> None:
        """A board has none."""

    def _screen_area(self) -> pygame.Rect:
        width, height = self.surface.get_size()
        scale = max(1, min(width // WIDTH, (height - self.FOOTER) // HEIGHT))
        top = max(0, (height - self.FOOTER - HEIGHT * scale) // 2)
        return pygame.Rect((width - WIDTH * scale) // 2, top, WIDTH * scale, HEIGHT * scale)

    def _is_new(self, scene: object) -> bool:
        """Whether this needs drawing. It is then taken as drawn."""
        before, self._drawn = self._drawn, (scene, self.surface.get_size())
        return self._drawn != before

    def _draw_board(self, image: Image.Image, glow: int = 255) -> None:
        surface, area = self.surface, self._screen_area()
        screen = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        screen.fill((glow, glow, glow), special_flags=pygame.BLEND_RGB_MULT)
        surface.fill(_CASE)
        surface.blit(pygame.transform.scale(screen, area.size), area)
        top = area.bottom + self.LEGEND_AT
        for index, (button, key) in enumerate(LEGEND):
            x = surface.get_width() * (2 * index + 1) // (2 * len(LEGEND))
            for words, colour, y in ((button, _LABEL, top), (key, _KEY, top + 22)):
                label = self._font.render(words, True, colour)
                surface.blit(label, label.get_rect(center=(x, y)))


class Window(PlainWindow):
    FOOTER = 116
    LEGEND_AT = 44

    def __init__(self, machine: Machine, scale: int) -> None:
        super().__init__(scale, "pybadge-solitaire")
        self._machine = machine
        self._touching = False
        self.sounding: tuple[tuple[int, ...], int] | None = None
        try:
            with libraries_hushed():
                pygame.mixer.init(_SAMPLE_RATE, -16, 1, 256, allowedchanges=0)
        except pygame.error:
            print("No sound device: playing in silence.", file=sys.stderr)

    def run(self, after_frame: Callable[[], None]) -> None:
        clock = pygame.time.Clock()
        owed = 0
        while True:
            owed += min(clock.tick(1000 // STEP_MS), LONGEST_FRAME_MS)
            began = self._machine.clock
            if not self.frame(owed - owed % STEP_MS):
                return
            # Loading runs the board's clock ahead, which would stretch the gap in a double tap.
            owed = max(owed - (self._machine.clock - began), -DOUBLE_TAP_MS)
            after_frame()

    def frame(self, milliseconds: int) -> bool:
        """Pass on the keys and the mouse, run the board a while and show it. False once closed."""
        if not self._take_events():
            return False
        self._machine.run(milliseconds)
        self._machine.settle(LOADING)
        self._sound()
        self._draw()
        return True

    def _key(self, button: str, down: bool) -> None:
        self._machine.set_button(button, down)
        self._machine.step()  # a stick has no queue

    def _mouse(self, event: pygame.event.Event) -> None:
        is_left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and is_left:
            for name, area in self.asks().items():
                if area.collidepoint(event.pos):
                    self._machine.pointer().ask(name)
            if self._screen_area().collidepoint(event.pos):
                self._touch(DOWN, event.pos)
        elif self._touching and event.type == pygame.MOUSEMOTION:
            self._touch(MOVE, event.pos)
        elif self._touching and event.type == pygame.MOUSEBUTTONUP and is_left:
            self._touch(UP, event.pos)
        elif self._touching and event.type == pygame.WINDOWFOCUSLOST:
            self._touch(CANCEL, (0, 0))

    def _touch(self, phase: int, position: tuple[int, int]) -> None:
        area, (x, y) = self._screen_area(), position
        scale, self._touching = area.width // WIDTH, phase in (DOWN, MOVE)
        self._machine.pointer().touch(phase, (x - area.left) // scale, (y - area.top) // scale)

    def asks(self) -> dict[str, pygame.Rect]:
        """The buttons that the mouse has on every screen."""
        screen = self._screen_area()
        pitch, y = screen.width // len(NAMES), screen.bottom + _ASKS_AT
        left, width = screen.left + _ASK_MARGIN, pitch - 2 * _ASK_MARGIN
        return {
            name: pygame.Rect(left + index * pitch, y, width, _ASK_HEIGHT)
            for index, name in enumerate(NAMES)
        }

    def _sound(self) -> None:
        wanted = self._machine.peripherals.sound
        if wanted == self.sounding or not pygame.mixer.get_init():
            return
        self.sounding = wanted
        pygame.mixer.stop()
        if wanted:
            cycle, rate = wanted
            count = round(40 * len(cycle) * _SAMPLE_RATE / rate)  # whole cycles, to loop cleanly
            wave = [cycle[at * rate // _SAMPLE_RATE % len(cycle)] - 0x8000 for at in range(count)]
            pygame.mixer.Sound(buffer=array.array("h", wave)).play(-1)

    def _draw(self) -> None:
        machine, surface = self._machine, self.surface
        image, lights = machine.image(), machine.peripherals.lights
        if not self._is_new((id(image), list(lights), machine.display.brightness)):
            return
        self._image = image  # kept, so that its id is not used again
        self._draw_board(image, round(255 * min(1.0, machine.display.brightness / 0.7) ** 0.4))
        middle, top = surface.get_width() // 2, self._screen_area().bottom
        for index, light in enumerate(lights):
            centre = (middle + 18 * (2 * index + 1 - len(lights)), top + 16)
            pygame.draw.circle(surface, [min(255, 52 + 14 * part) for part in light], centre, 7)
        for name, place in self.asks().items():
            pygame.draw.rect(surface, _ASK_PAPER, place, border_radius=_ASK_MARGIN)
            label = self._font.render(name.title(), True, _KEY)
            surface.blit(label, label.get_rect(center=place.center))
        pygame.display.flip()
