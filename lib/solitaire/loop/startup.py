"""Power-on, or a fresh start after an error: read the save, and choose the first screen."""

import microcontroller

from engine import const
from solitaire.controls.best_line import best_plan
from solitaire.controls.requests import RESTORE, SHOW_TABLE, Open, Request, Resume
from solitaire.controls.session import Session
from solitaire.device.files import size_of
from solitaire.device.hardware import Hardware
from solitaire.device.keys import SELECT
from solitaire.device.settings import READOUT, THEME, WELCOMED
from solitaire.drawing.themes import use_look
from solitaire.loop.backup import offer_backup, restore_backup
from solitaire.loop.edits import check_edits
from solitaire.loop.saved_game import take_up_saved_game
from solitaire.saving.drive import open_save_file
from solitaire.saving.reading import IN_NVM, Newest, read_player
from solitaire.saving.record import FILE_SIZE, LEDGER_AT, SAVE_FILE
from solitaire.saving.saver import Saver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games import RulesOf

_NEWS_PRESSES = const(5)

# Each with a module that the pages need, since a library's folder may hold only part of it.
_LIBRARIES = (
    ("adafruit_bitmap_font", "pcf"),
    ("adafruit_display_text", "label"),
    ("adafruit_displayio_layout", "layouts/grid_layout"),
)


def start(
    hardware: Hardware, saver: Saver, session: Session, rules_of: "RulesOf", request: Resume
) -> Request:
    if not saver.file:
        saver.opener = open_save_file
    if not hardware.supported:
        words = f"Solitaire runs on a PyBadge, EdgeBadge or PyGamer. This is a {hardware.name}."
        print(words)
        use_look(0)
        advice = "\n\nTo add it, change wiring.py in lib/solitaire/device"
        return Open("notice", "Unknown board", words + advice)

    if not hasattr(session, "player") and session.buttons.poll(hardware.ticks()) == SELECT:
        session.settings[READOUT] = 1
        session.buttons.stop_repeating()
    unused_edit = check_edits()
    record = saver.record
    if saver.torn and not request.set_aside:
        saver.pack()
    if saver.torn or not record[0]:  # if packing itself keeps failing, go back to what was written
        _read_newest(saver)
    then = restore_backup(saver, hardware.ticks()) if request is RESTORE else request.then
    _, mistake = use_look(record[LEDGER_AT + THEME] if record[0] else 0)
    if session.settings[READOUT] and not session.readout:
        from solitaire.drawing.readout import Readout  # seldom wanted

        session.readout = Readout()
    player = read_player(record, session.settings)
    is_resumed, held = take_up_saved_game(hardware, session, rules_of, player, request.set_aside)
    session.best = best_plan(player.round)
    session.power.light_up()
    if not is_resumed:
        saver.touch(hardware.ticks())
    if saver.torn:
        saver.pack()

    missing = [name for name, module in _LIBRARIES if not _has(name, module)]
    if missing:
        words = "Copy into the lib folder on the CIRCUITPY drive:\n\n" + "\n".join(missing)
        return Open("notice", "Missing library", words)
    if saver.locked:
        words = (
            "The save is from a newer version of Solitaire, and is left as it is.\n\n"
            "You can play, but nothing is saved until you install that version again."
        )
        session.settings[WELCOMED] = 1
        return Open("notice", "Newer save found", words, SHOW_TABLE)
    first: Request = SHOW_TABLE
    if not session.settings[WELCOMED]:  # a newcomer who has asked for a deal has chosen its game
        first = Open("rules" if player.game.aided else "games")
    first = then or offer_backup(session, first)
    if held:
        first = Open("notice", "A game waits", held, first)
    if mistake:
        first = Open("notice", "A look is not used", mistake, first)
    return Open("notice", "An edit is not used", unused_edit, first) if unused_edit else first


def _read_newest(saver: Saver) -> None:
    newest, whole = Newest(saver.record), False
    try:
        try:
            with open(SAVE_FILE, "rb") as file:
                newest.offer_file(file)
        except OSError:  # there is no save file yet
            pass
        if newest.found and size_of(SAVE_FILE) < FILE_SIZE:  # there is no better, so it is used
            saver.session.news.tell("The save was cut short", _NEWS_PRESSES)
        saver.slot = newest.slot
        if microcontroller.nvm:
            newest.offer(microcontroller.nvm)
        saver.sequence = newest.sequence
        saver.only_in_nvm = newest.found and newest.slot == IN_NVM
        saver.locked = newest.newer_format
        whole = newest.found
    finally:
        if not whole:  # after an error, an older record must not pass for the newest
            saver.record[0] = 0


def _has(name: str, module: str) -> bool:
    """Look where an import would: among our own parts, then the owner's. The first folder wins."""
    for folder in (name, "../../" + name, "/" + name, "/lib/" + name):
        if size_of(folder) >= 0:
            return size_of(f"{folder}/{module}.mpy") >= 0 or size_of(f"{folder}/{module}.py") >= 0
    return False
