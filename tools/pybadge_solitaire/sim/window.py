"""The simulator's window: the screen, the lights, the sound, the keys and the mouse."""

import array
import os
import sys
from collections.abc import Callable

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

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
_FOOTER = 116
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


class Window:
    def __init__(self, machine: Machine, scale: int) -> None:
        self._machine = machine
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("pybadge-solitaire")
        size = (WIDTH * scale, HEIGHT * scale + _FOOTER)
        self.surface = pygame.display.set_mode(size, pygame.RESIZABLE)
        self._font = pygame.font.Font(None, 22 if scale > 2 else 15)
        self._drawn: object = None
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
            owed += min(clock.tick(1000 // STEP_MS), 100)
            began = self._machine.clock
            if not self.frame(owed - owed % STEP_MS):
                return
            # Loading runs the board's clock ahead, which would stretch the gap in a double tap.
            owed = max(owed - (self._machine.clock - began), -DOUBLE_TAP_MS)
            after_frame()

    def frame(self, milliseconds: int) -> bool:
        """Pass on the keys and the mouse, run the board a while and show it. False once closed."""
        machine = self._machine
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in KEYS:
                machine.set_button(KEYS[event.key], event.type == pygame.KEYDOWN)
                machine.step()  # a stick has no queue
            elif event.type == pygame.WINDOWEXPOSED:
                self._drawn = None
            else:
                self._mouse(event)
        machine.run(milliseconds)
        machine.settle(LOADING)
        self._sound()
        self._draw()
        return True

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

    def _screen_area(self) -> pygame.Rect:
        width, height = self.surface.get_size()
        scale = max(1, min(width // WIDTH, (height - _FOOTER) // HEIGHT))
        top = max(0, (height - _FOOTER - HEIGHT * scale) // 2)
        return pygame.Rect((width - WIDTH * scale) // 2, top, WIDTH * scale, HEIGHT * scale)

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
        width, height = surface.get_size()
        scene = (id(image), list(lights), machine.display.brightness, width, height)
        if scene == self._drawn:
            return
        self._drawn, self._image = scene, image  # kept, so that its id is not used again
        area = self._screen_area()
        screen = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
        glow = round(255 * min(1.0, machine.display.brightness / 0.7) ** 0.4)
        screen.fill((glow, glow, glow), special_flags=pygame.BLEND_RGB_MULT)
        surface.fill(_CASE)
        surface.blit(pygame.transform.scale(screen, area.size), area)
        top = area.bottom
        for index, light in enumerate(lights):
            centre = (width // 2 + 18 * (2 * index + 1 - len(lights)), top + 16)
            pygame.draw.circle(surface, [min(255, 52 + 14 * part) for part in light], centre, 7)
        for index, (button, key) in enumerate(LEGEND):
            x = width * (2 * index + 1) // (2 * len(LEGEND))
            for words, colour, y in ((button, _LABEL, 44), (key, _KEY, 66)):
                label = self._font.render(words, True, colour)
                surface.blit(label, label.get_rect(center=(x, top + y)))
        for name, place in self.asks().items():
            pygame.draw.rect(surface, _ASK_PAPER, place, border_radius=_ASK_MARGIN)
            label = self._font.render(name.title(), True, _KEY)
            surface.blit(label, label.get_rect(center=place.center))
        pygame.display.flip()
