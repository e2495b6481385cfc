"""What a press can ask of whoever is above. A request is plain data, so it keeps no code alive."""

from engine.games import SCORED
from solitaire.device.keys import HOLDING_B, A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container
    from typing import Any

    from engine.position import Move
    from engine.round import Round


class Request:
    pass


# The loop does these.


class Open(Request):
    """A module of solitaire.screens, with the arguments of its View."""

    def __init__(self, screen: str, *args: "Any") -> None:
        self.screen = screen
        self.args = args


# What a table can think about: each is a module beside this one.
ADVICE = "advice"
GOING_BACK = "going_back"
STALLING = "stalling"


class Think(Request):
    """Search in place of the table's controls. This has all that the search needs of them."""

    turn_waits = False  # B has been pressed during a stall's search

    def __init__(
        self,
        task: str,
        solvers: tuple[str, str],  # for a win, and for any progress
        turns: "Container[Move]",  # the stock's moves
        stall: str,  # its words, if a stall has begun this and not the player
        follows_hints: bool,
    ) -> None:
        self.task, self.solvers, self.turns = task, solvers, turns
        self.stall, self.follows_hints = stall, follows_hints

    def outlasts(self, button: int) -> bool:
        """A press stops a search. But B waits for a stall's, and A and B for the next hint."""
        turns = button in (B, HOLDING_B)
        if self.stall:
            self.turn_waits |= turns
            return turns
        return self.follows_hints and (turns or button == A)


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

# A search ends with one of these, or SHOW_TABLE.
FOLLOW_PLAN = Request()
NOTHING_TO_TAKE_BACK = Request()  # to reach a win
NO_WIN_FOUND = Request()
TURN_STOCK = Request()


class Ask(Request):
    def __init__(self, question: str, then: Request) -> None:
        self.question = question
        self.then = then  # on Yes
