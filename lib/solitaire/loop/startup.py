"""Power-on, or a fresh start after an error: read the save, and choose the first screen."""

from engine.game import Game
from engine.games import SCORED
from engine.player import Player
from engine.round import Round
from solitaire.books import grade_of
from solitaire.controls.best_line import best_plan
from solitaire.controls.requests import SHOW_TABLE, WHOLE_SAVE, Open, Request
from solitaire.controls.session import Session
from solitaire.deals import random_game, winnable_deal
from solitaire.device.files import size_of
from solitaire.device.hardware import Hardware
from solitaire.device.keys import SELECT
from solitaire.device.settings import NEW_DEALS, READOUT, THEME, WELCOMED
from solitaire.drawing.themes import use_look
from solitaire.loop.backup import offer_backup, restore_backup
from solitaire.loop.edits import check_edits
from solitaire.loop.modules import Loader
from solitaire.loop.resuming import read_newest, resuming
from solitaire.saving.reading import Replay, read_kind, read_ledger
from solitaire.saving.record import LEDGER_AT
from solitaire.saving.saver import Saver
from solitaire.stale import is_stale

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

# Each with a module that the pages need, since a library's folder may hold only part of it.
_LIBRARIES = (
    ("adafruit_bitmap_font", "pcf"),
    ("adafruit_display_text", "label"),
    ("adafruit_displayio_layout", "layouts/grid_layout"),
)


def run(
    hardware: Hardware, saver: Saver, session: Session, loader: Loader, set_aside: int
) -> "Generator[None, None, Request]":
    if not hardware.supported:
        words = f"Solitaire runs on a PyBadge, EdgeBadge or PyGamer. This is a {hardware.name}."
        print(words)
        yield from use_look(0)
        advice = "\n\nTo add it, change wiring.py in lib/solitaire/device"
        return Open("notice", "Unknown board", words + advice)

    if not hasattr(session, "player") and session.buttons.poll(hardware.ticks()) == SELECT:
        session.settings[READOUT] = 1
        session.buttons.stop_repeating()
    unused_edit = yield from check_edits()
    record = saver.record
    if saver.torn and not set_aside:
        saver.pack()
    if saver.torn or not record[0]:  # if packing itself keeps failing, go back to what was written
        read_newest(saver)
    restored = None
    if set_aside == WHOLE_SAVE:
        restored, set_aside = (yield from restore_backup(saver, hardware.ticks())), False
    yield
    _, mistake = yield from use_look(record[LEDGER_AT + THEME] if record[0] else 0)
    yield
    replay = Replay(record)
    if record[0] and not set_aside:
        yield from resuming(replay, hardware, loader)
    kind = read_kind(record) if record[0] else 0
    player = Player(kind, replay.game or random_game(loader.rules(kind)))
    if record[0]:
        read_ledger(record, player, session.settings)
    if is_stale(SCORED, ".rounds"):  # a saved round has the best scores of other rules
        player.round = Round()
    if not replay.game:
        player.round.deal_in_hand = 0
        wanted = session.settings[NEW_DEALS]
        if wanted and (deal := winnable_deal(kind, wanted - 1)):
            player.game = Game(loader.rules(kind), deal)
    session.player, session.grade = player, grade_of(kind, player.game.deal or 1)
    session.forget_game()
    session.best = best_plan(player.round)
    session.power.light_up()
    if not replay.game:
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
    first: Request = SHOW_TABLE if session.settings[WELCOMED] else Open("rules")
    first = restored or (yield from offer_backup(session, first))
    if mistake:
        first = Open("notice", "A look is not used", mistake, first)
    return Open("notice", "An edit is not used", unused_edit, first) if unused_edit else first


def _has(name: str, module: str) -> bool:
    """Look where an import would: among our own parts, then the owner's. The first folder wins."""
    for folder in (name, "../../" + name, "/" + name, "/lib/" + name):
        if size_of(folder) >= 0:
            return size_of(f"{folder}/{module}.mpy") >= 0 or size_of(f"{folder}/{module}.py") >= 0
    return False
