"""The menu: what it offers, and the request that each item makes."""

from solitaire.controls.choice import steer
from solitaire.controls.leaving import leave
from solitaire.controls.requests import (
    BACK_TO_A_WIN,
    GIVE_UP,
    HINT,
    REDO,
    SHOW_TABLE,
    Ask,
    NewGame,
    NextInRound,
    Open,
    Request,
)
from solitaire.controls.session import Bookmark
from solitaire.device.keys import START, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.controls import Controls

    Item = tuple[str, str, Request]  # its label, what it is for, and its request


def _items(controls: "Controls") -> "list[Item]":
    player, layout = controls.session.player, controls.layout
    in_round = player.round.deal_in_hand
    new_deal = leave(player, "New deal", NextInRound() if in_round else NewGame(player.kind))
    restart = leave(player, "Restart", NewGame(player.kind, player.game.deal))
    give_up = Ask("Give up?\nYou can undo that", GIVE_UP)
    turned = Open("turned", layout.CARD_WIDTH, layout.COLOURS, layout.seen())
    items: list[Item] = [
        ("Hint", "Show a move to make", HINT),
        ("New deal", "Shuffle and start again", new_deal),
        ("Restart", "Play this deal again", restart),
        ("Deal by number", "Play any of 999,999 deals", Open("deal_number")),
        ("Switch game", "Play another game", Open("games")),
        ("Redo", "Make the undone move again", REDO),
        ("Rounds", "Nine deals, against the best", Open("rounds")),
        ("Back to a win", "Back to a winning position", BACK_TO_A_WIN),
        ("Give up", "End it here, and see the result", give_up),
        ("Cards turned", "The cards that you have seen", turned),
        ("Rules", "How to play, and the buttons", Open("rules")),
        ("Statistics", "Your record, and its reset", Open("statistics")),
        ("Settings", "Sound, lights, deals and more", Open("settings")),
        ("Credits", "Where the games come from", Open("credits")),
    ]
    if controls.session.home:
        items.append(("Quit", "Save, and go to the launcher", Open("quitting")))
    return items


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
    if len(game.moves) >= game.most_moves():
        return "Restart"
    if controls.unhelped:
        return "Back to a win"
    if controls.session.stall:
        return "Give up"
    return "Redo" if controls.session.just_redone and game.undone else "Hint"


class Menu:
    def __init__(self, controls: "Controls") -> None:
        self._session = session = controls.session
        self._controls = controls
        # The items are made again when wanted: memory is never fuller than under the menu.
        self.labels = [label for label, _, _ in _items(controls)]
        self.rows = (len(self.labels) + 1) // 2  # in two columns
        self.barred = _barred(controls)
        cursor = controls.cursor
        self._bookmark = session.bookmark = session.bookmark or Bookmark(
            cursor.index, cursor.choice, cursor.offer, _likeliest(controls)
        )
        self.index = self.labels.index(self._bookmark.item)

    def note(self) -> str:
        label, note, _ = _items(self._controls)[self.index]
        return self.barred.get(label, note)

    def press(self, button: int) -> Request | None:
        label = self.labels[self.index]
        if button in (B, START):
            return SHOW_TABLE
        if button != A:
            self.index = steer(self.index, len(self.labels), self.rows, button)
        elif label in self.barred:
            self._session.refuse()
        else:
            self._bookmark.item = label
            _, _, request = _items(self._controls)[self.index]
            return request
        return None
