"""Decides when to save, and where: the save file whenever it can, or else the rationed nvm."""

import os

import microcontroller
import supervisor

from engine import const
from engine.stored import AIDED, FLAGS_AT
from solitaire.controls.session import Session
from solitaire.device.hardware import GOOD_MILLIVOLTS, Hardware
from solitaire.device.ticks import elapsed
from solitaire.saving.record import (
    GAMES_AT,
    LONGEST,
    SHORTEST,
    SLOT_STEP,
    SLOTS,
    checksums,
    games_end,
    grow,
    pack,
    seal,
    slot_at,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

    from displayio import Group

    Opener = Callable[["Saver", int, Group], None]

_QUIET_MS = const(250)
_LATEST_MS = const(1500)
_USB_START_MS = const(5000)  # a computer may take this long after code.py starts to appear
_EARLY_MS = const(3100)  # a change after this can wait for the drive
_RETRY_MS = const(10_000)
_NEWS_PRESSES = const(5)
_RATION_MS = const(60_000)
_SPARE = const(120)  # bytes: more moves than are made between two saves


class Saver:
    def __init__(self, session: Session, hardware: Hardware) -> None:
        self.hardware = hardware
        self.session = session
        # The last state read or packed, if its first byte is set.
        self.record = bytearray(SHORTEST)
        # Packing was interrupted. It only starts from a steady state, so it can be done again.
        self.torn = False
        self.needs_room = False  # the record has nearly filled its buffer
        self.sequence = 0
        self.slot = -1  # of the newest record in the file
        self.only_in_nvm = False
        self.locked = False  # a newer version's save is here, so nothing may be written
        self.trouble = ""  # why the drive cannot be written
        # Never flushed, closed or dropped: each would rewrite the drive's directory.
        self.file: BinaryIO | None = None
        self.opener: Opener | None = None  # its code stays in memory only until the file is open
        self._file_works = True
        self._touched = self._unwritten = self._urgent = False
        self._first_touch = self._last_touch = 0
        self._nvm_at = -1
        self.pressed = False  # until then a computer may be coming, however late
        self._on_usb = self._has_seen_usb = False
        self._tried_at = hardware.ticks()
        self._retry_ms = _USB_START_MS
        self._early = True

    def touch(self, now: int) -> None:
        """Note that something may have changed."""
        self._last_touch = now
        if not self._touched:
            self._first_touch = self._last_touch
        self._touched = not self.locked

    def pack_if_touched(self) -> None:
        if self._touched:
            self.pack()

    def forget_touches(self) -> None:
        self._touched = False

    def claim_drive(self) -> None:
        """Save now if that would open the file, so that the drive gets its cache before a page.

        The cache lies outside the heap, and a heap that grows to its last area leaves it no room.
        """
        if not (self.file or self.trouble or self._has_seen_usb or self._early):
            self._unwritten = True

    def next_slot(self) -> int:
        return (self.slot + SLOT_STEP) % SLOTS

    def pending(self) -> bool:
        waiting = self._unwritten or (self.only_in_nvm and not self.trouble)
        return self._touched or (waiting and self.pressed)

    def poll(self, now: int, steady: bool) -> bool:
        """Save whatever is due. True if the save file should now be opened, by saving.drive."""
        if self.locked:
            return False
        was_on_usb, self._on_usb = self._on_usb, supervisor.runtime.usb_connected
        if self._on_usb:
            self._tried_at, self._retry_ms, self._early = now, _USB_START_MS, False
            self._has_seen_usb = True
        elif was_on_usb:  # the cable has been pulled, and the switch may be next
            self.flush(now, steady)
        if steady and self._early and elapsed(self._tried_at, now) >= _EARLY_MS:
            # What has changed so far cannot wait for the drive. The nvm must do, unless a cut
            # while writing it could cost the newest record.
            self._early = False
            if elapsed(self._tried_at, now) < self._retry_ms and not self.only_in_nvm:
                self.pack()
                if self._unwritten and self.pressed:
                    self.write_nvm(now)
        if (
            steady
            and self._touched
            and (
                elapsed(self._last_touch, now) >= _QUIET_MS
                or elapsed(self._first_touch, now) >= _LATEST_MS
            )
        ):
            self.pack()
        if self.torn or not (self.pressed and (self._unwritten or self.only_in_nvm)):
            return False
        if self.file and self._file_works:
            self._write_file(self.file)
        elif self._on_usb and self._file_works:
            self.report("On USB: saves once a minute")
            self._write_rationed(now)
        elif self._file_works and elapsed(self._tried_at, now) >= self._retry_ms:
            return True
        elif self.trouble or self._has_seen_usb:
            self._write_rationed(now)
        return False

    def flush(self, now: int, steady: bool) -> None:
        """Save at once, whatever the ration. Unless the state is steady, save the last packed."""
        if self.locked or not self.pressed:
            return
        if steady or self.torn:
            self.pack()
        if not self._unwritten:
            return
        if self.file and self._file_works:
            self._write_file(self.file)
        elif self._on_usb or self.hardware.battery.millivolts() >= GOOD_MILLIVOLTS:
            self.write_nvm(now)

    def try_drive(self, now: int) -> None:
        """Note an attempt to open the save file, so that the next waits a while."""
        self._tried_at, self._retry_ms = now, _RETRY_MS

    def pack(self) -> None:
        """Copy the state, which must be steady, into the record, and note what has changed."""
        record, was_torn = self.record, self.torn
        ledger, game = checksums(record)
        aided = record[GAMES_AT + FLAGS_AT] & AIDED
        self.torn = True
        pack(self.session.player, self.session.settings, record)
        new_ledger, new_game = checksums(record)
        if was_torn or new_ledger != ledger or record[GAMES_AT + FLAGS_AT] & AIDED > aided:
            self._unwritten = self._urgent = True
        self._unwritten |= new_game != game
        self._touched = self.torn = False
        self.needs_room = len(record) < min(games_end(record) + _SPARE, LONGEST)

    def make_room(self) -> None:
        """While no table is in memory: beside one, there may be no piece large enough."""
        grow(self.record, games_end(self.record) + 2 * _SPARE)
        self.needs_room = False

    def report(self, trouble: str) -> None:
        if trouble != self.trouble:
            self.trouble = trouble
            self.session.news.tell(trouble, _NEWS_PRESSES)

    def give_up_on_drive(self) -> None:
        self._file_works = False
        self.report("Bad file: saves once a minute")

    def _sealed(self) -> memoryview:
        self.sequence = self.sequence + 1 & 0xFFFFFFFF  # it must differ each time, so it wraps
        return seal(self.record, self.sequence)

    def _write_file(self, file: "BinaryIO") -> None:
        slot = self.next_slot()
        try:
            file.seek(slot_at(slot))
            file.write(self._sealed())
            os.sync()
        except OSError:
            self.give_up_on_drive()
        else:
            self.slot = slot  # only now, or failed tries could creep round to the newest record
            self._unwritten = self._urgent = self.only_in_nvm = False

    def _write_rationed(self, now: int) -> None:
        due = self._urgent or self._nvm_at < 0 or elapsed(self._nvm_at, now) >= _RATION_MS
        if self._unwritten and due:
            self.write_nvm(now)

    def write_nvm(self, now: int) -> None:
        if microcontroller.nvm:
            sectors = self._sealed()
            microcontroller.nvm[: len(sectors)] = sectors
        self._nvm_at = now
        self._unwritten = self._urgent = False
        self.only_in_nvm = True
