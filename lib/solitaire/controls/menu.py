"""The menu: what it offers, and the request that each item makes."""

from engine import const
from engine.scorecard import IN_HAND
from solitaire.controls.choice import steer
from solitaire.controls.layout import Layout
from solitaire.controls.requests import (
    BACK_TO_A_WIN,
    CONSULT,
    DEAL,
    HINT,
    HINT_ITEM,
    NEW_DEAL_ITEM,
    NEXT_IN_ROUND,
    OPEN,
    REDO,
    REDO_ITEM,
    RESTART_ITEM,
    TABLE,
    leave,
)
from solitaire.controls.session import Session
from solitaire.device.keys import START, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request

MENU_ROWS = const(7)

# The places in _ITEMS of the others that depend on the game in hand.
_BACK_ITEM = const(7)
_SEEN_ITEM = const(8)

# Each item's name, what it is for, and any screen that it opens. One string loads quicker.
_ITEMS = """\
Hint|Show a move to make
New deal|Shuffle and start again
Restart|Play this deal again
Deal by number|Play any of 999,999 deals|deal_number
Switch game|Play another game|games
Redo|Make the undone move again
Rounds|Nine deals, against the best|rounds
Back to a win|Back to a winning position
Cards turned|The cards that you have seen
Rules|How to play, and the buttons|rules
Statistics|Your record, and its reset|statistics
Settings|Sound, lights, deals and more|settings
Credits|Where the games come from|credits""".split("\n")  # noqa: SIM905
_NAMES = [item[: item.find("|")] for item in _ITEMS]


class Menu:
    def __init__(self, session: Session, layout: Layout) -> None:
        self._session = session
        self._layout = layout
        self.names = _NAMES
        self.index = session.menu_item
        game = session.player.game
        self.barred = {}  # why, by item
        if not game.undone:
            self.barred[REDO_ITEM] = "Nothing to redo"
        if not game.moves:
            self.barred[_BACK_ITEM] = "No moves to take back"
        if session.player.rounds[IN_HAND]:
            self.barred[RESTART_ITEM] = "No restart within a round"
        if session.ended:
            self.barred[HINT_ITEM] = "No move helps now"
        if game.position.won():
            self.barred[HINT_ITEM] = self.barred[_BACK_ITEM] = "This game is won"

    def note(self) -> str:
        return self.barred.get(self.index) or _ITEMS[self.index].split("|")[1]

    def press(self, button: int) -> "Request | None":
        if button in (B, START):
            return (TABLE,)
        if button != A:
            self.index = steer(self.index, len(self.names), MENU_ROWS, button)
        elif self.index in self.barred:
            self._session.refuse()
        else:
            self._session.menu_item = self.index
            return self._request()
        return None

    def _request(self) -> "Request":
        player, layout, index = self._session.player, self._layout, self.index
        name = self.names[index]
        if index in (HINT_ITEM, _BACK_ITEM):
            return (CONSULT, HINT if index == HINT_ITEM else BACK_TO_A_WIN)
        if index == REDO_ITEM:
            return (REDO,)
        if index == NEW_DEAL_ITEM:
            in_round = player.rounds[IN_HAND] and player.game.started
            return leave(player, name, (DEAL, player.kind, NEXT_IN_ROUND if in_round else 0))
        if index == RESTART_ITEM:
            return leave(player, name, (DEAL, player.kind, player.game.deal or 0))
        if index == _SEEN_ITEM:
            return (OPEN, "turned", layout.CARD_WIDTH, layout.FOUR_COLOURS, layout.seen())
        return (OPEN, _ITEMS[index].split("|")[2])
