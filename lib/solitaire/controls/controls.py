"""The controls of every table: the screen previews what A will do, and one press does it."""

from engine import const
from engine.game import MOST_MOVES
from engine.verdicts import LOST, WINNABLE
from solitaire.controls.cursor import Cursor
from solitaire.controls.layout import Layout
from solitaire.controls.prompt import Prompt
from solitaire.controls.requests import (
    ASK,
    CONSULT,
    HINT,
    HINT_ITEM,
    MENU,
    NEW_DEAL_ITEM,
    PRESS,
    REDO,
    REDO_ITEM,
    RESET_TALLY,
    RESET_TOTAL,
    RESTART_ITEM,
    TABLE,
    WAIT,
)
from solitaire.controls.session import Session
from solitaire.device.cues import CLEARED, FLICK, GAIN, REFUSAL, WIN
from solitaire.device.keys import HOLDING_B, SELECT, START, A, B, across, down
from solitaire.device.ticks import elapsed
from solitaire.scene import NOWHERE, pile_of
from solitaire.words import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.requests import Request

# The states.
CHOOSING = const(0)
MOVING = const(1)  # a move is made, but what follows from it waits until it has been shown
WARNED = const(2)  # B would pass up a gain
ASKING = const(3)
THINKING = const(4)
ENDED = const(5)  # won, or at a dead end

_SECOND_B_MS = const(300)
_NO_MOVE = const(-1)
_ADVICE = {WINNABLE: "This wins", LOST: "No win remains"}


class Controls:
    def __init__(self, session: Session, layout: Layout) -> None:
        self.session = session
        self.layout = layout
        self.game = session.player.game
        self.cursor = Cursor()
        self.prompt = Prompt(session, layout)
        self.piles = layout.piles()
        self._queue: list[int] = []  # MOVING: the moves still to make
        self._warned_at = 0  # WARNED: when
        self._question: Request = ()  # ASKING: the ASK request
        self._yes = False
        self._hinted = _NO_MOVE  # while the player follows hints, the last one shown
        self.just_won = False
        self.settle()
        if session.bookmark:
            self.cursor.index, self.cursor.choice = session.bookmark
            self.preview()

    def press(self, button: int, at: int) -> "Request | None":
        if self.state == MOVING:
            self._make(len(self._queue))
            self.advance()
        if self.state == THINKING:
            self.session.repeats = False
            if self._hinted != _NO_MOVE and button in (A, B, HOLDING_B):  # still following
                return (WAIT,)
            self.session.request, self._hinted = None, _NO_MOVE
            self.stop_rewinding()
            return None
        request = self._dispatch(button, at)
        followed = (
            self.game.moves[-1] == self._hinted if self.state == MOVING else button == HOLDING_B
        )
        if not followed:
            self._hinted = _NO_MOVE
        return request

    def _dispatch(self, button: int, at: int) -> "Request | None":
        if button == HOLDING_B:
            held = self.layout.HELD_MOVE
            ready = self.state == CHOOSING and self._stock_move == held
            if held is not None and ready and not self.layout.stops_turning(self._gains):
                self._play([held])
            return None
        self.prompt.count_press()
        if self.state == ASKING:
            return self._answer(button)
        if button == START:
            return self._menu()
        if button == SELECT:
            self._undo()
        elif button == B:
            self._press_b(at)
        elif self.state == ENDED:
            pass  # its result is about to show
        elif button == A:
            self._press_a()
        else:
            self._steer(button)
        return None

    def obey(self, request: "Request") -> "Request | None":
        """Do what is the table's to do. Any other request is passed on."""
        verb, player, plan = request[0], self.session.player, self.session.plan
        if verb == ASK:
            self.state, self._question, self._yes = ASKING, request, False
            self.prompt.question(request[1], False)
        elif verb == REDO:
            self.session.redone = len(self.game.moves) + 1
            self._play([self.game.undone[0]])
        elif verb == RESET_TOTAL:
            player.reset_total()
            self.piles = self.piles[:]  # a new scene, so that its figures are drawn again
            self.session.tell("Back to par")
        elif verb == RESET_TALLY:
            player.reset_tally()
            self.session.tell("Statistics cleared")
        elif verb == PRESS:
            return self.press(request[1], request[2])
        elif verb != CONSULT:
            return None if verb == TABLE else request
        elif plan.ahead(self.game) and (
            not plan.stale(self.game) if request[1] == HINT else plan.verdict == WINNABLE
        ):
            self.point()
        else:
            self.state = THINKING
            self.prompt.say("Thinking", "Any button stops" if self._hinted < 0 else "◄► Stop")
            return request
        return None

    def advance(self) -> None:
        """Go on from a move that has been shown: to the next in the queue, or to choosing."""
        if self._queue:
            self._make(1)
            return
        self.settle()
        if self.game.position.won():
            self.session.cue, self.just_won = WIN, True
        elif self._hinted != _NO_MOVE and not self.session.ended:
            self.session.request = self.obey((CONSULT, HINT))

    def preview(self, heading: str = "") -> None:
        """Leave any warning, question or search, and show what the buttons will do."""
        self.state = ENDED if self.session.ended else CHOOSING
        if self.session.ended:
            self.prompt.say("", "")
        else:
            self.prompt.preview(self.cursor, self._stock_move, heading)
        if self.layout.reveal(self.prompt.spot):
            self.piles = self.layout.piles()

    def point(self) -> None:
        """Show the plan's next move. Only now has the game been aided."""
        plan, self._hinted = self.session.plan, _NO_MOVE
        if not plan.ahead(self.game):
            self.refuse("No helpful move found")
            return
        self._hinted = plan.ahead(self.game)[0]
        self.cursor.find(self._hinted)
        self.game.aided = self.session.changed = True
        self.preview(_ADVICE.get(plan.verdict, "Best guess"))
        if plan.score is not None:
            self.prompt.forecast(plan.score, plan.given_up)

    def refuse(self, reason: str) -> None:
        self.preview()
        self.prompt.words, self.prompt.loud = reason, True
        self.session.refuse()

    def take_back(self) -> None:
        self.game.undo()
        self.session.redone, self.session.ending_choice = -1, 0
        self.piles = self.layout.piles()

    def stop_rewinding(self) -> None:
        count = self._made - len(self.game.moves)
        if count:
            self.session.tell("Went back " + counted(count, "move"))
            self.settle()
        else:
            self.preview()

    def settle(self) -> None:
        """Work out what can be done in a new position, and rest the cursor."""
        position, layout = self.game.position, self.layout
        self._made = len(self.game.moves)  # in the position that this was worked out for
        legal, gains = position.choices()
        self._gains = gains
        self._stock_move = legal[-1] if legal and legal[-1] in layout.STOCK_MOVES else None
        self.cursor.rest(self.piles, layout.spots(legal), gains, layout.resting_spot())
        self.session.ended = not gains and position.stuck()
        if gains and self.session.offers_finish and not self._stock_left():
            line = position.forced_finish(layout.STOCK_MOVES)
            self.cursor.offer = line if len(line) > 1 else []
        self.preview()

    def _stock_left(self) -> bool:
        stock = self.layout.STOCK
        return stock != NOWHERE and bool(self.piles[pile_of(self.piles, stock)].cards)

    def _play(self, moves: list[int]) -> None:
        if self.game.make_room(len(moves)):
            self.state, self._queue = MOVING, moves[:]
            self._make(1)
        else:
            self.refuse("Too many moves in this game")
            self.prompt.keys = "⎌ Undo\n☰ Restart"

    def _make(self, count: int) -> None:
        session, position = self.session, self.game.position
        for _ in range(count):
            move, left, cleared = self._queue.pop(0), position.left(), position.cleared()
            if session.redone == len(self.game.moves) + 1:
                session.player.redo()
            else:
                session.player.play(move)
            session.cue = GAIN if position.left() < left else FLICK
            if position.cleared() != cleared:
                session.cue = CLEARED
            session.changed = True
        if count:
            self.piles = self.layout.piles()

    def _steer(self, button: int) -> None:
        cursor = self.cursor
        if cursor.offer:
            self.session.offers_finish &= len(cursor.offer) == 1
            cursor.offer = []
        else:
            cursor.step(across(button), down(button))
        self.preview()

    def _press_a(self) -> None:
        cursor, move = self.cursor, self.cursor.move()
        if cursor.offer:
            self._play(cursor.offer)
        elif move is not None:
            self._play([move])
        else:
            self.refuse(self.layout.excuse(cursor.spot()) if cursor.spots else "No card is free")

    def _press_b(self, at: int) -> None:
        move, layout, cursor = self._stock_move, self.layout, self.cursor
        if move is None:
            if not self.session.ended:
                self.refuse(layout.excuse(layout.STOCK))
        elif self.state == WARNED:
            if elapsed(self._warned_at, at) >= _SECOND_B_MS:  # sooner, it has not been read
                self._play([move])
        elif move != layout.CAREFUL_MOVE or not self._gains or cursor.offer == [move]:
            self._play([move])
        else:
            cursor.offer = []
            if cursor.move() not in self._gains:
                cursor.find(self._gains[0])
            self.preview(layout.WARNING)
            self.prompt.keys = f"Ⓑ again to {layout.STOCK_MOVES[move].lower()}"
            self.state, self._warned_at = WARNED, at
            self.session.cue = REFUSAL

    def _undo(self) -> None:
        if self.game.can_undo():
            self.take_back()
            self.settle()
        else:
            self.refuse("A win is final" if self.game.position.won() else "Nothing to undo")

    def _menu(self) -> "Request":
        full = len(self.game.moves) >= MOST_MOVES
        redoing = self.session.redone == len(self.game.moves) and self.game.undone
        self.session.menu_item = (
            NEW_DEAL_ITEM
            if self.session.ended
            else RESTART_ITEM
            if full
            else REDO_ITEM
            if redoing
            else HINT_ITEM
        )
        self.session.bookmark = self.cursor.index, self.cursor.choice
        self.preview()
        return (MENU,)

    def _answer(self, button: int) -> "Request | None":
        self.session.repeats = False
        if across(button) or down(button):
            self._yes = not self._yes
            self.prompt.question(self._question[1], self._yes)
            return None
        self.preview()
        return self.obey(self._question[2]) if button == A and self._yes else None
