"""Decides when to save, and where: the save file whenever it can, or else the rationed nvm."""

import os
import time

import microcontroller
import supervisor

from engine import const
from solitaire.modules import forget, load
from solitaire.saving import record
from solitaire.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

    from solitaire.app import App

_QUIET_MS = const(250)
_LATEST_MS = const(1500)
_USB_START_MS = const(5000)  # a computer may take this long after power-on to appear
_WAIT_FOR_DRIVE_MS = const(1800)
_RETRY_MS = const(10_000)
_RATION_MS = const(60_000)


class Saver:
    def __init__(self, app: "App") -> None:
        self._app = app
        self.body = bytearray()  # the last state packed, written or not
        self.sequence = 0
        self.slot = -1
        self.only_in_nvm = False
        self.locked = False  # a newer version's save is here, so nothing may be written
        self.trouble = ""  # why the drive cannot be written
        self.news = ""  # trouble that the player has yet to be told
        # Never flushed, closed or dropped: each would rewrite the drive's directory.
        self.file: BinaryIO | None = None
        self._file_works = True
        self._touched = self._unwritten = self._urgent = False
        self._first_touch = self._last_touch = 0
        self._nvm_at = -1
        self._tried_at = app.now
        self._retry_ms = max(0, _USB_START_MS - int(time.monotonic() * 1000))
        self._early_ms = self._retry_ms - _WAIT_FOR_DRIVE_MS

    def touch(self) -> None:
        """Note that something may have changed."""
        self._last_touch = self._app.now
        if not self._touched:
            self._first_touch = self._last_touch
        self._touched = not self.locked

    def forget_touches(self) -> None:
        self._touched = False

    def pending(self) -> bool:
        return self._touched or self._unwritten or (self.only_in_nvm and not self.trouble)

    def poll(self, now: int) -> None:
        if self.locked:
            return
        if 0 < self._early_ms <= elapsed(self._tried_at, now):
            # What has changed so far cannot wait for the drive. The nvm must do, unless a cut
            # while writing it could cost the newest record.
            self._early_ms = 0
            if elapsed(self._tried_at, now) < self._retry_ms and not self.only_in_nvm:
                self._pack()
                if self._unwritten:
                    self.write_nvm(now)
        if self._touched and (
            elapsed(self._last_touch, now) >= _QUIET_MS
            or elapsed(self._first_touch, now) >= _LATEST_MS
        ):
            self._pack()
        if not self._unwritten and not self.only_in_nvm:
            return
        if self.file and self._file_works:
            self._write_file(self.file)
        elif supervisor.runtime.usb_connected and self._file_works:
            self._tried_at, self._retry_ms, self._early_ms = now, _USB_START_MS, 0
            self.report("On USB: saves once a minute")
            self._write_rationed(now)
        elif self._file_works and elapsed(self._tried_at, now) >= self._retry_ms:
            if not self._app.loading:
                self._tried_at, self._retry_ms = now, _RETRY_MS
                self._app.loading = self._opening()
        elif self.trouble:
            self._write_rationed(now)

    def _pack(self) -> None:
        self._touched = False
        body = record.pack(self._app.player, self._app.settings)
        if body != self.body:
            self._urgent |= body[: record.GAME_AT] != self.body[: record.GAME_AT]
            self.body = body
            self._unwritten = True

    def report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = self.news = trouble

    def give_up_on_drive(self) -> None:
        self._file_works = False
        self.report("Bad file: saves once a minute")

    def _opening(self) -> "Iterator[None]":
        yield from load("solitaire.saving.drive").open_save_file(self._app)
        forget("solitaire.saving.drive")

    def _write_file(self, file: "BinaryIO") -> None:
        self.sequence += 1
        self.slot = (self.slot + 1) % record.SLOTS
        try:
            file.seek(record.slot_at(self.slot))
            file.write(record.seal(self.body, self.sequence))
            os.sync()
        except OSError:
            self.give_up_on_drive()
        else:
            self._unwritten = self._urgent = self.only_in_nvm = False

    def _write_rationed(self, now: int) -> None:
        due = self._urgent or self._nvm_at < 0 or elapsed(self._nvm_at, now) >= _RATION_MS
        if self._unwritten and due:
            self.write_nvm(now)

    def write_nvm(self, now: int) -> None:
        self.sequence += 1
        if microcontroller.nvm:
            microcontroller.nvm[: record.SIZE] = record.seal(self.body, self.sequence)
        self._nvm_at = now
        self._unwritten = self._urgent = False
        self.only_in_nvm = True
