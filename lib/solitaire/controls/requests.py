"""What a press can ask of whoever is above. A request is plain data, so it keeps no code alive."""

from engine.games import SCORED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.round import Round


class Request:
    pass


# The loop does these.


class Open(Request):
    """A module of solitaire.screens, with the arguments of its View."""

    def __init__(self, screen: str, *args: "Any") -> None:
        self.screen = screen
        self.args = args


SEARCH = Request()  # for what the table is thinking about
MAKE_ROOM = Request()  # drop the table for a moment, so that the record can grow
BOOK_WIN = Request()  # which the loop puts before any other
SHOW_RESULT = Request()
PASS_ON = Request()  # go back to the table, and give it the same press


class Resume(Request):
    """Start again from the save."""

    def __init__(self, set_aside: int = 0, then: Request | None = None) -> None:
        self.set_aside = set_aside  # how many games have failed, beginning with the one in hand
        self.then = then


RESTORE = Resume()  # from the owner's backup


class Change(Request):
    """One that may book the game in hand, or change the player's figures."""

    kind: int | None = None  # the place in GAMES of the game that follows, if it may be another


class NewGame(Change):
    kind: int

    def __init__(self, kind: int, deal: int | None = None, then: Request | None = None) -> None:
        self.kind = kind
        self.deal = deal  # None for one at random
        self.then = then  # in place of dealing it out


class Switch(NewGame):
    """Go on with that game if it is in hand or waits, and deal only if not."""


class LeaveWaiting(Change):
    def __init__(self, index: int) -> None:
        self.index = index  # in the player's list


class NextInRound(Change):
    kind: int = SCORED
    deal = None

    def __init__(self, round: "Round | None" = None, by_scorecard: bool = True) -> None:
        self.round = round  # to start, in place of the player's
        self.by_scorecard = by_scorecard  # if a deal of the round is being left


GIVE_UP_ROUND = Change()
RESET_TOTAL = Change()
RESET_STATISTICS = Change()

# The table does these. From another screen, the loop first goes back to it.

SHOW_TABLE = Request()
SHOW_MENU = Request()
HINT = Request()
BACK_TO_A_WIN = Request()
LOOK = Request()  # put the result away, and show the table as it lay
GIVE_UP = Request()  # end the game as if at a dead end, until an undo takes that back
REDO = Request()
DEAL_OUT = Request()  # show a new game's cards flying to their places


class Ask(Request):
    def __init__(self, question: str, then: Request) -> None:
        self.question = question
        self.then = then  # on Yes
