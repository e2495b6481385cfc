"""Turns key events into presses, one at a time, and repeats the ones that are held."""

import keypad
import microcontroller

from engine import const
from solitaire.device.hardware import Hardware
from solitaire.device.keys import HOLDING_B, NONE, SELECT, START, A, B
from solitaire.device.ticks import DOUBLE_TAP_MS, elapsed, within

_FIRST_REPEAT_MS = const(400)
_NEXT_REPEAT_MS = const(140)
_GUARD_MS = const(250)  # shorter than reading a new screen


def _take(events: "keypad.EventQueue", event: keypad.Event) -> bool:
    """The firmware scans in an interrupt, and never locks the queue.

    A scan in the midst of a read or a clear goes uncounted, and the queue is then behind for good.
    No branch may come while interrupts are off: at each, the firmware does its background work.
    """
    microcontroller.disable_interrupts()
    taken = events.get_into(event)
    microcontroller.enable_interrupts()
    return taken


class Buttons:
    at_table = False  # a press may now move a card

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._event = keypad.Event()
        self._stick = hardware.stick
        self.pressed_at = 0  # when the last press happened, however long it then queued
        self._held = self.last = self._guarded = NONE
        self._since = self._wait = self.shown_at = 0

    def poll(self, now: int) -> int:
        events, event = self._hardware.keys.events, self._event
        while _take(events, event):
            if event.pressed:
                return self._press(event.key_number, event.timestamp, now)
            if event.key_number == self._held:
                self._held = NONE
        if events.overflowed:  # the held key's release may be among the events lost
            microcontroller.disable_interrupts()
            events.clear()
            microcontroller.enable_interrupts()
            self._held = NONE
        if self._stick:
            before = self._stick.direction
            direction = self._stick.read(now)
            if direction != before:
                if direction != NONE:
                    return self._press(direction, now, now)
                if before == self._held:
                    self._held = NONE
        if self._held == NONE or elapsed(self._since, now) < self._wait:
            return NONE
        self._since, self._wait = now, _NEXT_REPEAT_MS
        return HOLDING_B if self._held == B else self._held

    def may_repeat(self) -> bool:
        return self._held != NONE

    def stop_repeating(self) -> None:
        self._held = NONE

    def guard(self, now: int) -> None:
        """The last press has changed the screen, so a repeat of it was meant for the old one.

        That button is ignored until a moment after `shown_at`, or until another is pressed.
        Where it would move a card, it is ignored for as long as the slowest double tap.
        """
        self._held, self._guarded, self.shown_at = NONE, self.last, now

    def ignored(self, at: int) -> int:
        """The button that is guarded against at that time, or NONE."""
        moves = self.at_table and self._guarded in (A, B, SELECT)
        is_double = moves and within(self.pressed_at, at, DOUBLE_TAP_MS)
        return self._guarded if is_double or within(self.shown_at, at, _GUARD_MS) else NONE

    def _press(self, button: int, at: int, now: int) -> int:
        if button == self.ignored(at):
            return NONE
        self.pressed_at, self.last, self._guarded = at, button, NONE
        self._held = NONE if button in (A, START) else button
        self._since, self._wait = now, _FIRST_REPEAT_MS
        return button
