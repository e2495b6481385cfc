"""Plays a board through its buttons, as a player would. It knows nothing of any one game."""

from collections.abc import Iterable
from typing import Any, Protocol

from engine.game import Game
from engine.games import SCORED
from pybadge_solitaire.games.kinds import KINDS, Kind
from pybadge_solitaire.guest import probe
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.sim.boards import BUTTONS
from solitaire.rounds import ROUNDS

_TAP_MS = 20
_STICK_RETURN_MS = 120
_GLANCE_MS = 250
_READ_A_WARNING_MS = 500  # or a result
_FULL = "Too many moves in this game"
_DIRECTIONS = ("LEFT", "RIGHT", "UP", "DOWN")


class Device(Protocol):
    """The simulator, or the 32-bit interpreter."""

    has_stick: bool

    def set_button(self, button: str, down: bool) -> None: ...
    def run(self, milliseconds: int) -> None: ...
    def settle(self, level: int = ...) -> None: ...
    def look(self) -> dict[str, Any]: ...
    def start_game(self, kind: int, deal: int) -> None: ...


class Driver:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.presses = 0
        self._last: str | None = None

    def begin(self, kind: Kind | None = None, deal: int = 0) -> "Driver":
        """Get past the first start, and go to any game asked for. Only a deal begins it anew."""
        device = self.device
        device.settle()
        while device.look()["screen"] == "welcome":
            self.press("A")
            device.settle()
        if kind or deal:
            if device.look()["dismissible"]:
                self.press("A")
                device.settle()
            if device.look()["screen"] == "table":
                device.start_game(kind.index if kind else device.look()["kind"], deal)
                device.settle()
            if device.look()["screen"] == "finish":  # of the round whose last deal was left
                self.press("B")
        self.presses = 0
        return self

    def begin_round(self, number: int) -> "Driver":
        """Go on with that round if it is the one that waits. Any other is given up."""
        device = self.device
        if device.look()["dismissible"]:
            self.press("A")
        device.settle()
        if device.look()["screen"] != "table":
            return self
        if device.look()["kind"] != SCORED:
            self.begin(KINDS[SCORED])
        if device.look()["won"] and self._in_round():
            self.agree_to("New deal")
            self._pass_scorecard()
            while device.look()["screen"] != "table":  # that was the round's finish
                self.press("B")
        if self._in_round() and device.look()["round"]["number"] != number:
            self.agree_to("Rounds", "Give up")
        if self._in_round():
            self.agree_to("Rounds", "Continue")
            if not device.look()["place_in_round"]:
                raise UserError("the board will not go on with the round: its rules are edited")
        else:
            self.choose("Rounds")
            self._point_at("By number")
            steps = shortest(device.look()["number"], number, ROUNDS)
            for _ in range(abs(steps)):
                self.press("RIGHT" if steps > 0 else "LEFT")
            self.agree_to("By number")
        if not self._in_round():
            raise UserError(f"the board will not start the round: {device.look()['message']}")
        self.presses = 0
        return self

    def agree_to(self, *items: str) -> None:
        """Choose each item in turn, and say Yes to any question."""
        for item in items:
            self.choose(item)
        if self.device.look().get("asking"):
            self.press("RIGHT")
            self.press("A")
        self.device.settle()

    def _pass_scorecard(self) -> None:
        if self.device.look()["screen"] == "scorecard" and self._in_round():
            self.press("A")
            self.device.settle()

    def _in_round(self) -> bool:
        return bool(self.device.look()["in_round"])

    def game(self) -> tuple[Kind, Game]:
        """A copy of the game on the table."""
        seen = self.device.look()
        if "kind" not in seen:
            raise UserError("the board has no game on its table")
        kind = KINDS[seen["kind"]]
        game = Game(kind.rules, seen["deal"])
        for move in seen["moves"]:
            game.position.apply(move)
        game.moves = game.position.line(seen["moves"])
        return kind, game

    def press(self, button: str, hold_ms: int = _TAP_MS) -> None:
        """As a player who means it, and so has seen the screen that the last press brought."""
        self.get_ready(button)
        self.tap(button, hold_ms)

    def get_ready(self, button: str) -> None:
        self.device.settle(probe.LOADING)
        while self._last in (button, None) and self.device.look()["ignored"] == BUTTONS.index(
            button
        ):
            self.device.run(_GLANCE_MS)

    def tap(self, button: str, hold_ms: int = _TAP_MS) -> None:
        """At once, so that it may be the second half of a double tap."""
        device, self._last = self.device, button
        device.settle(probe.LOADING)
        device.set_button(button, True)
        device.run(max(hold_ms, _TAP_MS))
        device.set_button(button, False)
        device.run(_STICK_RETURN_MS if device.has_stick and button in _DIRECTIONS else _TAP_MS)
        device.settle(probe.LOADING)
        self.presses += 1

    def make(self, word: str) -> None:
        """Make the move that a word names."""
        self.device.settle()
        kind, game = self.game()
        self.make_move(kind.notation.parse(game, word))

    def play(self, moves: Iterable[int]) -> None:
        for move in moves:
            self.make_move(move)

    def make_move(self, move: int | None) -> None:
        """Make a legal move, or with None an undo, through any warning."""
        device = self.device
        device.settle()
        self._pass_scorecard()
        seen = device.look()
        if seen["screen"] != "table" or seen["asking"]:
            raise UserError("a menu or a question is on the screen")
        before = seen["moves"]
        if seen["ended"] and any(move in moves for moves in seen["spots"]):
            self.take_choice("Table")
            seen = device.look()
        for _ in range(30):
            button = "SELECT" if move is None else _button_for(move, seen)
            self.press(button)
            seen = device.look()
            if seen["moves"] != before:
                if not seen["won"]:  # the celebration is left running
                    device.settle()
                return
            if seen["message"] == _FULL:
                raise UserError(f"a game holds at most {len(before):,} moves")
            if seen.get("asking"):
                raise UserError("the save is full: leave one of the games that wait")
            if button == "B":
                device.run(_READ_A_WARNING_MS)
        raise RuntimeError(f"the table never previews the legal move {move}")

    def take_choice(self, label: str) -> None:
        """One of the result's."""
        self.device.run(_READ_A_WARNING_MS)
        seen = self.device.look()
        if label not in seen["choices"]:  # it is on the result's other sheet
            self.take_choice("More") if "More" in seen["choices"] else self.press("B")
            seen = self.device.look()
        steps = shortest(seen["chosen"], seen["choices"].index(label), len(seen["choices"]))
        for _ in range(abs(steps)):
            self.press("RIGHT" if steps > 0 else "LEFT")
        self.press("A")

    def choose(self, item: str) -> None:
        """Open the menu, if it is not open, and choose an item."""
        for _ in range(2):  # the first may only skip a win's cascade, or bring back a result
            if self.device.look()["screen"] == "table":
                self.press("START")
        seen = self.device.look()
        if seen["screen"] == "menu" and item not in seen["items"]:  # it is on the other level
            self.choose("More") if "More" in seen["items"] else self.press("B")
        self._point_at(item)
        self.press("A")

    def _point_at(self, item: str) -> None:
        seen = self.device.look()
        steps = seen["items"].index(item) - seen["item"]
        for _ in range(abs(steps)):
            self.press("DOWN" if steps > 0 else "UP")


def _button_for(move: int, seen: dict[str, Any]) -> str:
    """The next press on the shortest way to a move."""
    spots, index = seen["spots"], seen["index"]
    places = [place for place, moves in enumerate(spots) if move in moves]
    if not places:
        return "B"
    if seen["offer"]:
        return "DOWN"

    def presses(place: int) -> int:
        choice = seen["choice"] if place == index else 0
        across = shortest(index, place, len(spots))
        return abs(across) + abs(shortest(choice, spots[place].index(move), len(spots[place])))

    place = min(places, key=lambda place: (presses(place), place != index))
    if place != index:
        return "RIGHT" if shortest(index, place, len(spots)) > 0 else "LEFT"
    down = shortest(seen["choice"], spots[place].index(move), len(spots[place]))
    return "A" if not down else "DOWN" if down > 0 else "UP"


def shortest(start: int, end: int, count: int) -> int:
    """Steps round a ring, negative for backwards."""
    return min((end - start) % count, (end - start) % count - count, key=abs)
