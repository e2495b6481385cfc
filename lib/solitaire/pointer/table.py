"""Taps and drags on a table. Each that moves a card puts the cursor on the move, and presses A."""

from engine import const
from solitaire.controls.states import ASKING
from solitaire.device.keys import NONE, A, B
from solitaire.device.settings import ANIMATION
from solitaire.device.ticks import elapsed
from solitaire.pointer.areas import gap, nearest
from solitaire.pointer.labels import SLOP, named_buttons
from solitaire.pointer.overlay import Overlay
from solitaire.pointer.places import Places
from solitaire.pointer.reasons import excuse, misfit
from solitaire.scene import CARD_HEIGHT, NOWHERE, is_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from solitaire.pointer.areas import Area, Point

_RETURN_MS = const(120)


class TableTouch:
    def __init__(self, app: "Any") -> None:
        self.app = app
        self.table = app.director.table
        self.overlay = Overlay(self.table)
        self.chosen = NOWHERE  # the card whose places show
        self.held = NOWHERE  # or the one that is being dragged
        self.unasked: Area | None = None  # the partner or place that the last tap chose by itself

    @property
    def controls(self) -> "Any":
        """The table has new ones after each search, and none during it."""
        return self.table.controls

    @property
    def places(self) -> Places:
        return Places(self.controls)

    def let_go(self) -> None:
        """Forget the card that is chosen or held."""
        if self.chosen != NOWHERE or self.held != NOWHERE:
            self.chosen = self.held = NOWHERE
            self.overlay.clear()
            self.controls.preview()

    def repeats(self, point: "Point") -> bool:
        """Whether quick taps here each count: on a stock that a held B would go on turning."""
        layout, move = self.controls.layout, self.controls.stock_move
        turns = move is not None and move == layout.HELD_MOVE
        return turns and self.places.spot_near(point) == layout.STOCK

    def turns(self, point: "Point") -> bool:
        """Whether a tap here stands for B."""
        places = self.places
        if self.controls.state == ASKING:
            return False
        if places.spot_at(point) == NOWHERE:
            presses = nearest(named_buttons(self.table), point, SLOP)
            if presses:
                return presses == [B]
        return NOWHERE != places.spot_near(point) == self.controls.layout.STOCK

    def under(self, point: "Point") -> tuple[bool, int, int]:
        """All but the moves made that decides what a tap here does."""
        return self.controls.state == ASKING, self.places.spot_at(point), self.places.fold_at(point)

    def tap(self, point: "Point", is_double: bool) -> "Iterator[int]":
        controls, places, chosen = self.controls, self.places, self.chosen
        self.unasked, fold = None, places.fold_at(point)
        spot = NOWHERE if controls.state == ASKING else places.spot_at(point)
        if spot == NOWHERE:
            presses = nearest(named_buttons(self.table, controls.state == ASKING), point, SLOP)
            if presses or controls.state == ASKING:
                self.let_go()
                yield from presses or ()
                return
            spot = places.spot_near(point)
        self.let_go()
        if chosen != NOWHERE:
            ways = places.ways(chosen)
            way = places.way_at(ways, point)
            if spot == chosen:
                if is_double:
                    yield A
                return
            if not way and spot != controls.layout.STOCK:
                way = None if places.ways(spot) else places.way_near(ways, [point])
            if way:
                self._aim(chosen, way[0])
                yield A
                return
        if spot == NOWHERE:
            return
        if spot == controls.layout.STOCK:
            yield B
            return
        if fold != NOWHERE:
            self._open(fold)
            return
        ways = places.ways(spot)
        home = places.safe_way(spot)
        way = home or (ways[0] if len(ways) == 1 else None)
        if controls.layout.ONE_TAP:
            spot, way = places.best_way(spot) or (spot, None)
        self._aim(spot, way[0] if way else None)
        if way:
            self.unasked = places.area(way[1])
            yield A
        elif ways:
            self._say("Tap a place")
            self.chosen = spot
            self.overlay.frame(spot, [place for _, place in ways])
        else:
            self._refuse(excuse(places, spot))

    def _open(self, fold: int) -> None:
        """Until the next preview."""
        controls = self.controls
        self._say("")
        controls.layout.reveal(fold)
        controls.piles = controls.layout.piles()

    def pick_up(self, point: "Point") -> bool:
        """False if there is nothing there to drag."""
        card = self.places.spot_near(point)
        if self.controls.state == ASKING or not is_card(card):
            return False
        self.let_go()
        ways, run = self.places.ways(card), self.places.run(card)
        if not (ways or run):
            return False
        self._aim(card, None)
        self._say("")
        self.controls.prompt.say("Moving " + self.places.name(card), self.controls.prompt.keys)
        self.controls.prompt.loud = False
        self.table.update(self.app.now)  # the cursor may have opened a fold
        self.held = card
        self.overlay.lift(run or bytes((card,)), [place for _, place in ways])
        return True

    def drop(self, point: "Point | None") -> "Iterator[int]":
        """With no point, the drag was called off."""
        card, places, reason = self.held, self.places, ""
        if point:
            ways, home = places.ways(card), places.area(card)
            across, down = self.overlay.offset
            middle = home[0] + across + places.width // 2, home[1] + down + CARD_HEIGHT // 2
            way = places.way_at(ways, point)
            if not way and gap(home, point):
                way = places.way_near(ways, [point, middle])
                reason = misfit(places, card, point)
            if way:
                self.let_go()
                self._aim(card, way[0])
                yield A
                self.overlay.fly_from_hand()
                self.app.hardware.display.refresh()
                return
        yield from self._slide_back()
        if self.held == card:  # or a button has been pressed meanwhile
            self.let_go()
            if reason:
                self._refuse(reason)

    def _slide_back(self) -> "Iterator[int]":
        app, (across, down) = self.app, self.overlay.offset
        began = app.now
        while app.session.settings[ANIMATION] and self.held != NOWHERE:
            left = _RETURN_MS - elapsed(began, app.now)
            if left <= 0:
                return
            self.overlay.carry(across * left // _RETURN_MS, down * left // _RETURN_MS)
            app.hardware.display.refresh()
            yield NONE

    def _aim(self, spot: int, move: int | None) -> None:
        """Put the cursor on a move, or on a spot, where it keeps its choice: perhaps a hint."""
        cursor = self.controls.cursor
        for index, (each, moves) in enumerate(cursor.spots):
            own = [at for at, m in enumerate(moves) if self.controls.layout.lifted(each, m) == spot]
            if (own or each == spot) and (move is None or move in moves):
                if move is not None:
                    cursor.choice = moves.index(move)
                elif index != cursor.index or cursor.choice not in own:
                    cursor.choice = own[0] if own else 0
                cursor.index, cursor.offer = index, []
                return
        if move is not None:
            cursor.find(move)

    def _say(self, heading: str) -> None:
        self.controls.prompt.count_press()
        self.controls.preview(heading)

    def _refuse(self, reason: str) -> None:
        """The keys stay, where a button's refusal hides them: they are there to be tapped."""
        self._say("")
        keys = self.controls.prompt.keys
        self.controls.refuse(reason)
        self.controls.prompt.keys = keys
