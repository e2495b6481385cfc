"""What the page calls. Only numbers and strings cross, so neither side holds the other's objects.

This interpreter collects garbage only between calls, so each call does little.
"""

import json
import random
import sys
from binascii import a2b_base64

from uctypes import addressof  # type: ignore[import-not-found]

from engine.cards import LAST_DEAL
from engine.games import GAMES
from engine.stored import HELD, STARTED
from engine.waiting import StoredGame
from pybadge_solitaire.guest import firmware as stand_ins
from pybadge_solitaire.guest import probe
from pybadge_solitaire.web.board import firmware, saves
from pybadge_solitaire.web.board.speech import spoken
from solitaire.device.settings import WELCOMED
from solitaire.pointer.asking import can_undo_from
from solitaire.pointer.pointer import Pointer
from solitaire.saving.record import FILE_SIZE, SAVE_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_USB_WAIT_MS = 5000  # a board leaves its drive alone this long, in case a computer wants it
_MOST_STEPS_TO_SAVE = 200

firmware.install()
_OUR_MODULES = set(sys.modules)
_SEARCH_PATH = sys.path[:]
_app: "Any" = None
_pointer: "Any" = None
_pad_is_away = False
_unspoken = False  # the screen has changed since its words were last given
_search_told = False  # a search is announced once, and not at each step of its progress


def facts() -> str:
    games = [[game.name.replace("_", "-"), game.title] for game in GAMES]
    return json.dumps(
        {"games": games, "lastDeal": LAST_DEAL, "savePath": SAVE_FILE, "saveSize": FILE_SIZE}
    )


def power_on(record: str, seed: int) -> None:
    """Also from on. The record is in base 64, or empty."""
    global _app, _pointer
    for name in set(sys.modules) - _OUR_MODULES:
        del sys.modules[name]
    sys.path[:] = _SEARCH_PATH
    random.seed(seed)
    try:
        saves.make_file(a2b_base64(record))
    except ValueError:
        saves.make_file(b"")
    firmware.events.clear()
    firmware.news.clear()
    firmware.news.update({"hertz": 0, "lights": [0] * 15})
    _app = __import__("code").app
    _pointer = Pointer(_app)
    _pointer.put_pad_away(_pad_is_away)
    stand_ins.clock += _USB_WAIT_MS


def _time_of(lead: int) -> int:
    """Of an event that happened so many milliseconds after the last step, or before it."""
    return stand_ins.clock + lead & 0x1FFFFFFF


def key(number: int, down: bool, lead: int) -> None:
    firmware.events.add(number, down, _time_of(lead))


def touch(phase: int, x: int, y: int, lead: int) -> None:
    _pointer.touch(phase, x, y, _time_of(lead))


def ask(name: str, lead: int) -> None:
    _pointer.ask(name, _time_of(lead))


def put_pad_away(is_away: bool) -> None:
    global _pad_is_away
    _pad_is_away = is_away
    if _pointer:
        _pointer.put_pad_away(is_away)


def _has_work() -> bool:
    return bool(_app.loading or firmware.events.waiting)


def step(milliseconds: int) -> bool:
    """True if the next step should not wait for the clock."""
    stand_ins.clock = stand_ins.clock + milliseconds & 0x1FFFFFFF
    _pointer.step()
    return _has_work() or bool(_app.director.search)


def save_now() -> None:
    """Take any presses that wait, and save as the board does when it is restarted."""
    for _ in range(_MOST_STEPS_TO_SAVE):
        if not _has_work():
            _app.close()
            if not _app.saver.pending():
                return
        _pointer.step()


def is_locked() -> bool:
    """Whether nothing is being saved, because the record is a newer version's."""
    return bool(_app.saver.locked)


def news() -> str:
    """What has changed since the last call."""
    global _unspoken, _search_told
    display, changes = firmware.display, firmware.news
    if display.fresh:
        display.fresh, _unspoken = False, True
        changes["pixelsAt"] = addressof(display.pixels)
    searching = bool(_app.director.search)
    if _unspoken and not _app.loading and not (searching and _search_told):
        _unspoken, _search_told = False, searching
        changes["words"] = spoken(display.root_group, probe.look(_app))
        changes["canUndo"] = can_undo_from(_app.director.screen)
    has_input = firmware.events.waiting or _pointer.busy()
    changes["nextStepIn"] = 0 if has_input else _app.next_step_in()
    text = json.dumps(changes)
    changes.clear()
    return text


def _about(stored: StoredGame) -> "dict[str, Any]":
    is_held = bool(stored.flags & HELD)
    costs = bool(stored.flags & STARTED) and not is_held
    return {"kind": stored.kind, "deal": stored.deal, "costs": costs, "held": is_held}


def game_in_hand() -> str:
    player = _app.session.player
    return json.dumps(
        {
            "kind": player.kind,
            "deal": player.game.deal,
            "over": player.game.position.won(),
            "stuck": player.game.has_ended(),
            "round": player.round.number,
            "placeInRound": player.round.deal_in_hand,
            "newcomer": not _app.session.settings[WELCOMED],
            "costs": player.leaving_costs(),
            "score": player.game.position.score(),
            "canWait": player.can_wait(),
            "waiting": [_about(StoredGame(data)) for data in player.waiting],
        }
    )


def start_game(kind: int, deal: int) -> None:
    save_now()  # which also ends any loading
    _app.start_game(kind, deal)


def read_save(path: str) -> str:
    try:
        record, about = saves.newest_in(path)
    except ValueError as error:
        return json.dumps({"problem": str(error)})
    about["record"] = firmware.as_text(record)
    return json.dumps(about)
