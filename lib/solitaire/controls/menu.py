"""The menu: what it offers, on two levels, and the request that each item makes."""

from engine import const
from engine.game import MOST_MOVES
from engine.games import SCORED
from solitaire.controls.choice import steer
from solitaire.controls.leaving import is_lost, leave
from solitaire.controls.requests import (
    BACK_TO_A_WIN,
    GIVE_UP,
    HINT,
    REDO,
    RESET_TOTAL,
    SHOW_MENU,
    SHOW_TABLE,
    Ask,
    NewGame,
    NextInRound,
    Open,
    Request,
)
from solitaire.device.keys import START, A, B
from solitaire.words import signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.controls import Controls

    Item = tuple[str, str, Request]  # its label, what it is for, and its request

_BEFORE_MORE = const(7)  # items


def _levels(controls: "Controls") -> "tuple[list[Item], list[Item]]":
    """Those that are most wanted in the middle of a game, and the rest."""
    player, layout = controls.session.player, controls.layout
    in_round = player.round.deal_in_hand
    new_deal = leave(player, "New deal", NextInRound() if in_round else NewGame(player.kind))
    restart = leave(player, "Restart", NewGame(player.kind, player.game.deal))
    items: list[Item] = [
        ("Hint", "Show a move to make", HINT),
        ("New deal", "Shuffle and start again", new_deal),
        ("Switch game", "Play another game", Open("games")),
        ("Rules", "How to play", Open("rules")),
        ("Redo", "Make the undone move again", REDO),
        ("Back to a win", "Back to a winning position", BACK_TO_A_WIN),
    ]
    if seen := layout.seen():
        turned = Open("turned", layout.CARD_WIDTH, layout.COLOURS, seen)
        items.append(("Cards turned", "The cards that you have seen", turned))
    items += [
        ("Restart", "Play this deal again", restart),
        ("Give up", "End it here, and see the result", Ask("Give up?\nYou can undo that", GIVE_UP)),
        ("Deal by number", "Play any of 999,999 deals", Open("deal_number")),
    ]
    if player.kind == SCORED:
        question = f"Reset total score {signed(player.total)}?"
        reset = Ask("End game, and reset score?" if is_lost(player) else question, RESET_TOTAL)
        items += [
            ("Rounds", "Nine deals, against the best", Open("rounds")),
            ("Reset score", "Put the total back to par", reset),
        ]
    items += [
        ("Statistics", "Your record in each game", Open("statistics")),
        ("Settings", "Sound, lights, deals and more", Open("settings")),
        ("Credits", "Where the games come from", Open("credits")),
    ]
    first = items[:_BEFORE_MORE] + [("More", "Give up, statistics, settings...", SHOW_MENU)]
    if controls.session.home:
        first.append(("Quit", "Save, and go to the launcher", Open("quitting")))
    return first, items[_BEFORE_MORE:]


def _barred(controls: "Controls") -> dict[str, str]:
    """Why each item that cannot be chosen now cannot."""
    game, barred = controls.game, {}
    if not game.undone:
        barred["Redo"] = "Nothing to redo"
    if not game.moves:
        barred["Back to a win"] = "No moves to take back"
        barred["Give up"] = "No card has moved yet"
    if controls.session.player.round.deal_in_hand:
        barred["Restart"] = "No restart within a round"
        if not game.started:
            barred["New deal"] = "This deal is the round's next"
    if controls.ended:
        barred["Hint"] = "No move helps now"
        barred["Give up"] = "This game has ended"
    if game.position.won():
        barred["Hint"] = barred["Back to a win"] = "This game is won"
    return barred


def _likeliest(controls: "Controls") -> str:
    """The item that the menu opens on, from the table."""
    game = controls.game
    if controls.ended:
        return "New deal"
    if len(game.moves) >= MOST_MOVES:
        return "Restart"
    if controls.unhelped:
        return "Back to a win"
    if controls.session.stall:
        return "Give up"
    return "Redo" if controls.session.just_redone and game.undone else "Hint"


class Menu:
    """The level that has the bookmark's item."""

    def __init__(self, controls: "Controls") -> None:
        self._session = session = controls.session
        self.barred = _barred(controls)
        self._bookmark = mark = session.bookmark or controls.mark_place(_likeliest(controls))
        self._controls = controls
        self._is_second = mark.item in [label for label, _, _ in _levels(controls)[1]]
        self.labels = [label for label, _, _ in _levels(controls)[self._is_second]]
        self.rows = (len(self.labels) + 1) // 2  # in two columns
        self.index = self.labels.index(mark.item)

    def _item(self) -> "Item":
        """Made afresh, since a table and its menu are the most that is ever in memory."""
        return _levels(self._controls)[self._is_second][self.index]

    def note(self) -> str:
        label, note, _ = self._item()
        return self.barred.get(label, note)

    def press(self, button: int) -> Request | None:
        label, _, request = self._item()
        if button == B and self._is_second:
            self._bookmark.item = "More"
            return SHOW_MENU
        if button in (B, START):
            return SHOW_TABLE
        if button != A:
            self.index = steer(self.index, len(self.labels), self.rows, button)
        elif label in self.barred:
            self._session.refuse()
        else:
            if request is SHOW_MENU:  # More leads to the first item of the second level
                label, _, _ = _levels(self._controls)[1][0]
            self._bookmark.item = label
            return request
        return None
