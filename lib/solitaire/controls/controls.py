"""The controls of every table: the screen previews what A will do, and one press does it."""

from engine import const
from engine.game import MOST_MOVES
from engine.verdicts import LOST, WINNABLE
from solitaire.controls.cursor import Cursor
from solitaire.controls.layout import Layout
from solitaire.controls.prompt import Prompt
from solitaire.controls.requests import (
    ADVICE,
    BACK_TO_A_WIN,
    FOLLOW_PLAN,
    GIVE_UP,
    GOING_BACK,
    HINT,
    LOOK,
    NO_WIN_FOUND,
    NOTHING_TO_TAKE_BACK,
    REDO,
    SHOW_MENU,
    SHOW_TABLE,
    STALLING,
    TURN_STOCK,
    Ask,
    Open,
    Request,
    Think,
)
from solitaire.controls.session import Bookmark, Session
from solitaire.controls.states import ASKING, CHOOSING, ENDED, MOVING, THINKING, WARNED
from solitaire.device.cues import CLEARED, FLICK, GAIN, REFUSAL, WIN
from solitaire.device.keys import HOLDING_B, SELECT, START, A, B, across, down
from solitaire.device.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.position import Move

_PLAY_OUT = "Play out the rest"
_SECOND_B_MS = const(300)
_LONG_LINE = const(300)  # moves; a solver's is seldom half as long
_HEADINGS = {WINNABLE: "This wins", LOST: "No win remains"}


class Controls:
    _queue: "list[Move]"  # MOVING: the moves still to make
    _warned_at: int  # WARNED: when
    _asked: Ask  # ASKING: what, and which answer is chosen
    _yes: bool
    wish: Think  # THINKING: for what
    _hinted: "Move | None" = None  # while the player follows hints, the last one shown
    unhelped = False  # a hint has had no advice for this position
    finishing = False  # MOVING: playing out the rest, until any press
    _looking = False  # at the table of a game that has ended, in place of its result
    just_won = False  # until that has been celebrated

    def __init__(self, session: Session, layout: Layout, prompt: Prompt) -> None:
        self.session = session
        self.layout = layout
        self.game = session.player.game
        self.cursor = Cursor()
        self.prompt = prompt
        self.piles = layout.piles()
        self.settle()
        if mark := session.bookmark:
            cursor = self.cursor
            cursor.index, cursor.choice = mark.index, mark.choice
            if mark.offer != cursor.offer:
                cursor.offer = mark.offer
            self.preview()

    def is_moving(self) -> bool:
        return self.state == MOVING

    def press(self, button: int, at: int) -> Request | None:
        self.finishing = False
        if self.state == MOVING:
            self._make(len(self._queue))
            self.advance()
        if self.state == THINKING:  # the move that this press has cut short calls for a search
            if self.wish.outlasts(button):
                return None
            self._hinted = None
            self.preview()
            if not self.wish.stall:
                return SHOW_TABLE
            if button == A:
                return None
        request = self._dispatch(button, at)
        followed = (
            self.game.moves[-1] == self._hinted if self.state == MOVING else button == HOLDING_B
        )
        if not followed:
            self._hinted = None
        return request

    def _dispatch(self, button: int, at: int) -> Request | None:
        if button == HOLDING_B:
            self._hold_b()
            return None
        self.prompt.count_press()
        if self.state == ASKING:
            return self._answer(button)
        if button == START or (button == B and self._looking):
            was_looking, self._looking, self.session.bookmark = self._looking, False, None
            self.preview()
            return SHOW_TABLE if was_looking else SHOW_MENU
        if button == SELECT:
            self._undo()
        elif button == B:
            self._press_b(at)
        elif self.state == ENDED:
            pass  # its result is about to show
        elif button == A:
            self._press_a()
        else:
            self.cursor.step(across(button), down(button))
            self.preview()
        return None

    def obey(self, request: Request) -> Request | None:
        """Do what is the table's to do. Any other request is passed on."""
        if isinstance(request, Ask):
            self.state, self._asked, self._yes = ASKING, request, False
            self.prompt.question(request.question, False)
        elif request is LOOK:
            self._looking = True
            self.preview()
        elif request is REDO:
            self._play([self.game.undone[0]], True)
        elif request in (HINT, BACK_TO_A_WIN):
            self.session.stall = None
            self._consult(ADVICE if request is HINT else GOING_BACK)
        elif request in (FOLLOW_PLAN, NOTHING_TO_TAKE_BACK):
            self._point(request is NOTHING_TO_TAKE_BACK)
        elif request is NO_WIN_FOUND:
            self.refuse("No winning position found")
        elif request is TURN_STOCK:
            if self.stock_move is not None:
                self._play([self.stock_move])
        elif request is GIVE_UP:
            self.game.given_up = True
            # Outside a round the result can show the win, and the game can then be taken up again.
            self.game.aided |= not self.session.player.round.deal_in_hand
            self.settle()
        elif request is not SHOW_TABLE:
            return request
        return None

    def _consult(self, task: str) -> None:
        self.game.make_room(_LONG_LINE)
        if self.session.best.ahead(self.game):
            self.session.plan = self.session.best
        plan = self.session.plan
        wins = plan.verdict == WINNABLE and plan.length() <= MOST_MOVES
        serves = wins if task == GOING_BACK else not plan.stale(self.game)
        if serves and plan.ahead(self.game):
            self._point(task == GOING_BACK)
        else:
            self._think(task, "Any button stops" if self._hinted is None else "◄► Stop")

    def _think(self, task: str, keys: str, stall: str = "") -> None:
        layout = self.layout
        if task != STALLING and not layout.SOLVER:
            self.refuse("This game has no hints")
            return
        solvers = layout.SOLVER, layout.PROGRESS_SOLVER
        self.wish = Think(task, solvers, layout.STOCK_MOVES, stall, self._hinted is not None)
        self.state = THINKING
        self.mark_place("Hint")
        self.prompt.say("Thinking", keys)

    def mark_place(self, item: str) -> Bookmark:
        """So that the next controls have the cursor where these do."""
        cursor = self.cursor
        mark = self.session.bookmark = Bookmark(cursor.index, cursor.choice, cursor.offer, item)
        return mark

    def _look_for_a_way_on(self, stall: str) -> None:
        self._think(STALLING, stall, stall)

    def advance(self) -> None:
        """Go on from a move that has been shown: to the next in the queue, or to choosing."""
        if self.finishing and not self._queue and self._has_room(1):
            self._queue = self.game.position.finishing_moves()[:1]
        if self._queue:
            self._make(1)
            return
        self.settle()
        if self.game.position.won():
            self.session.effects.play(WIN)
            self.just_won = True
        elif self.ended or self.session.just_redone or self.session.stall:
            pass
        elif self._hinted is not None:
            self._consult(ADVICE)
        elif stall := self.layout.stall(self.gains):
            if self.cursor.chore:  # the way on is plain to see
                self.prompt.keys = stall
            else:
                self._look_for_a_way_on(stall)

    def preview(self, heading: str = "") -> None:
        """Leave any warning or question, and show what the buttons will do."""
        self._looking &= self.ended
        self.cursor.peeks = self.layout.unread(self.cursor.spot()) if self.cursor.spots else []
        self.state = ENDED if self.ended and not self._looking else CHOOSING
        if self.state == ENDED:
            self.prompt.say("", "")
        elif (stall := self.session.stall) and not self.ended:
            chosen = self.cursor.offer[0] if self.cursor.offer else self.cursor.move()
            if not heading and chosen is not None and chosen == stall.next_move():
                heading = "Try"
            self.prompt.preview(self.layout, self.cursor, self.stock_move, heading, False)
            self.prompt.keys = self.prompt.news or stall.words + "\n☰ Give up"
        else:
            self.prompt.preview(self.layout, self.cursor, self.stock_move, heading, self._looking)
        if self.layout.reveal(self.prompt.spot):
            self.piles = self.layout.piles()

    def _point(self, needed_no_undo: bool = False) -> None:
        """Show the plan's next move. Only now has the game been aided, if that was asked for."""
        if needed_no_undo:
            self.session.news.tell("Nothing to take back")
            self.game.given_up = self.game.proved_dead = self.ended = False
        plan, self._hinted = self.session.plan, None
        if not plan.ahead(self.game):
            self._leave_unhelped("No helpful move found")
            return
        if plan.verdict == WINNABLE and plan.length() > MOST_MOVES:
            self._leave_unhelped("A win takes too many moves")
            return
        self._hinted = plan.ahead(self.game)[0]
        self.cursor.find(self._hinted)
        self.game.aided = True
        self.preview(_HEADINGS.get(plan.verdict, "Best guess"))
        if plan.score is not None and not needed_no_undo:
            self.prompt.forecast(plan.score, plan.given_up, self.session.best.score)

    def _leave_unhelped(self, reason: str) -> None:
        self.refuse(reason)
        if self.game.moves:
            self.unhelped, self.prompt.keys = True, "☰ Back to a win"

    def refuse(self, reason: str) -> None:
        self.preview()
        self.prompt.refusal(reason)
        self.session.refuse()

    def settle(self) -> None:
        """Work out what can be done in a new position, and rest the cursor."""
        position, layout = self.game.position, self.layout
        legal, gains = position.choices()
        self.gains = gains
        self.stock_move = legal[-1] if legal and legal[-1] in layout.STOCK_MOVES else None
        spots = layout.spots(legal)
        self.cursor.rest(self.piles, spots, gains, layout.resting_spot(), layout.just_moved())
        self.ended = self.game.has_ended()
        self.unhelped = False
        if self.session.stall and not self.session.stall.holds():
            self.session.stall = None
        line = position.forced_finish(layout.STOCK_MOVES) if legal else []
        if line and self._has_room(position.left()):
            self.cursor.suggest(line, _PLAY_OUT)
        elif line := position.safe_moves():
            self.cursor.suggest(line, f"Send {len(line)} cards home" if len(line) > 1 else "")
        elif self.session.stall:
            move = self.session.stall.next_move()
            passes_a_play = move == self.stock_move and layout.stops_turning(gains)
            if move is not None and not passes_a_play:
                self.cursor.find(move)
        self.preview()

    def _has_room(self, count: int) -> bool:
        return self.game.make_room(count, self.session.player.most_moves())

    def _play(self, moves: "list[Move]", redoing: bool = False) -> None:
        if self._has_room(len(moves)):
            self.state, self._queue, self.session.just_redone = MOVING, moves[:], redoing
            self._make(1)
        elif len(self.game.moves) + len(moves) <= MOST_MOVES:
            self.session.refuse()
            self.obey(Ask("The save is full\nLeave a game?", Open("crowded")))
        else:
            self.refuse("Too many moves in this game")
            self.prompt.keys = "⎌ Undo\n☰ Restart"

    def _make(self, count: int) -> None:
        game, position = self.game, self.game.position
        for _ in range(count):
            move, left, cleared = self._queue.pop(0), position.left(), position.cleared()
            if self.session.just_redone:
                game.redo()
            else:
                game.play(move)
            if position.cleared() != cleared:
                self.session.effects.play(CLEARED)
            else:
                self.session.effects.play(GAIN if position.left() < left else FLICK)
        if count:
            self.piles, self.session.bookmark = self.layout.piles(), None
            self.ended |= position.won()  # the clock stops at the winning move

    def _press_a(self) -> None:
        cursor, move = self.cursor, self.cursor.move()
        if cursor.offer:
            self.finishing = cursor.offer is cursor.chore and cursor.words == _PLAY_OUT
            self._play(cursor.offer)
        elif move is not None:
            self._play([move])
        elif cursor.spots:
            self.refuse(self.layout.excuse(self.prompt.spot if cursor.choice else cursor.spot()))
        else:
            self.refuse("No card is free")

    def _press_b(self, at: int) -> None:
        move, layout, cursor = self.stock_move, self.layout, self.cursor
        passed_up = layout.passed_up(self.gains) if move == layout.CAREFUL_MOVE else []
        if move is None:
            stall = "" if self.session.stall else layout.stall(self.gains)
            if self.state != ENDED and stall:
                self._look_for_a_way_on(stall)
            elif self.state != ENDED:
                self.refuse(layout.excuse(layout.STOCK))
        elif self.state == WARNED:
            if elapsed(self._warned_at, at) >= _SECOND_B_MS:  # sooner, it has not been read
                self._play([move])
        elif not passed_up or cursor.offer == [move]:
            self._play([move])
        else:
            cursor.offer = []
            if cursor.move() not in passed_up:
                cursor.find(passed_up[0])
            self.preview(layout.WARNING)
            self.prompt.keys = f"Ⓑ again to {layout.STOCK_MOVES[move].lower()}"
            self.state, self._warned_at = WARNED, at
            self.session.effects.play(REFUSAL)

    def _hold_b(self) -> None:
        move, layout = self.stock_move, self.layout
        repeats = move is not None and move == layout.HELD_MOVE
        if repeats and self.state == CHOOSING and not layout.stops_turning(self.gains):
            self._press_b(0)

    def _undo(self) -> None:
        if self.game.given_up:
            self.game.given_up, self.session.result_choice = False, ""
            self.settle()
        elif self.game.can_undo():
            self.session.undo(1)
            self.piles = self.layout.piles()
            self.settle()
        else:
            self.refuse("A win is final" if self.game.position.won() else "Nothing to undo")

    def _answer(self, button: int) -> Request | None:
        self.session.buttons.stop_repeating()
        if across(button) or down(button):
            self._yes = not self._yes
            self.prompt.question(self._asked.question, self._yes)
            return None
        self.preview()
        return self._asked.then if button == A and self._yes else SHOW_TABLE
