"""The steps that Pyramid's solver may take from a position.

A step is "turn until a time, then discard the cards at two places". From its highest bits down it
holds the time, then each place counted back from _LAST_PLACE, in _PLACE_BITS. So sorted steps have
the earliest first, and of those the waste's card and the lowest rows.
"""

from engine import const
from engine.pyramid import PAIR, ROW
from engine.solvers.pyramid.pairings import IN_ALL, IN_NONE
from engine.solvers.pyramid.places import PASS, TALON, uncovered

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.solvers.pyramid.places import Node

    Step = int

SPREAD = const(0)  # in place of a last pass: the easier game, with the whole talon face up

_PLACE_BITS = const(6)
_LAST_PLACE = const((1 << _PLACE_BITS) - 1)
_NOTHING = const(0)  # in place of a card of the waste

_PLACE_OF = {1 << place: place for place in range(TALON)}  # `mask & -mask` is its first such bit


class Steps:
    """Lists the steps that leave a way to pair off the other cards.

    A pair that is in every way left must be made, so nothing later need be tried before it.
    The methods that look for steps return True as soon as they have added such a pair.
    """

    _found: "list[Step]"
    _pass_number: int  # of the cards that are being turned up

    def __init__(self, node: "Node", sorts: bool) -> None:
        self.node = node
        self._places = node.places
        self._sorts = sorts

    def worth_trying(self, last_pass: int) -> "list[Step]":
        """The earliest come first. Unless it `sorts`, the pyramid's own pairs lead, in order."""
        self._found = []
        if self._pair_free_cards() or (last_pass == SPREAD and self._pair_spread_cards()):
            return self._found[-1:]  # it takes no turning, so nothing is lost by making it now
        if last_pass != SPREAD:
            self._pair_turned_cards(last_pass)
            if self._sorts and len(self._found) > 1:
                self._found.sort()
        return self._found

    def take(self, step: "Step") -> None:
        place = _LAST_PLACE - (step >> _PLACE_BITS & _LAST_PLACE)
        other = _LAST_PLACE - (step & _LAST_PLACE)
        self.node.apply(step >> 2 * _PLACE_BITS, place, other)

    def _pair_free_cards(self) -> bool:
        places, later = self._places, self.node.free
        while later:
            place = _PLACE_OF[later & -later]
            later ^= 1 << place  # so that each pair is met once
            partners = places.partners[place]
            if places.relaxed and partners & (0b11 << (place - ROW[place]) >> 1):  # just behind it
                partners &= later | uncovered(self.node.pyramid ^ 1 << place) & ~self.node.free
            else:
                partners &= later
            if partners and self._add_each(self.node.time, place, partners):
                return True
        return False

    def _pair_spread_cards(self) -> bool:
        """Any card of the talon pairs with the pyramid, and takes no time."""
        free, place, rest = self.node.free, TALON, self.node.talon
        while rest:
            partners = free & self._places.partners[place]
            if partners and rest & 1:
                free ^= partners  # another card of this rank would do no better
                if self._add_each(self.node.time // PASS * PASS, place, partners):
                    return True
            place, rest = place + 1, rest >> 1
        return False

    def _pair_turned_cards(self, last_pass: int) -> bool:
        """Each card of the talon, at the first time that it shows: in this pass, else the next."""
        talon, turned = self.node.talon, self.node.time % PASS
        top = turned - 1 if turned else 0  # of the waste; or with no waste, of the stock
        self._pass_number = self.node.time // PASS
        if self._turn_through(talon >> top, TALON + top, self._below(top)):
            return True
        self._pass_number += 1
        talon &= ((1 << turned) - 1) & ~self._places.buried_kings  # the waste comes round again
        return self._pass_number <= last_pass and self._turn_through(talon, TALON, _NOTHING)

    def _below(self, index: int) -> int:
        """The place of the talon's last card before one."""
        while index:
            index -= 1
            if self.node.talon >> index & 1:
                return TALON + index
        return _NOTHING

    def _turn_through(self, rest: int, place: int, below: int) -> bool:
        """Turn up each card of a mask that starts at a place. `below` is the top of the waste."""
        ranks, partners = self._places.ranks, self._places.partners
        while rest:
            if rest & 1:
                may_pair = self.node.free & partners[place] or ranks[place] + ranks[below] == PAIR
                if may_pair and self._add_turned(place, below):
                    return True
                below = place
            place, rest = place + 1, rest >> 1
        return False

    def _add_turned(self, place: int, below: int) -> bool:
        """The top of the waste pairs with free cards, and with the card below it."""
        time = self._pass_number * PASS + place - TALON + 1
        if self._add_each(time, place, self.node.free & self._places.partners[place]):
            return True
        if below != _NOTHING and self._places.ranks[place] + self._places.ranks[below] == PAIR:
            return self._add(time, place, below)
        return False

    def _add_each(self, time: int, place: int, partners: int) -> bool:
        while partners:
            if self._add(time, place, _PLACE_OF[partners & -partners]):
                return True
            partners &= partners - 1  # less its first
        return False

    def _add(self, time: int, place: int, other: int) -> bool:
        if self._places.ranks[place] < self._places.ranks[other]:
            ways = self.node.pairings.share(place, other)
        else:
            ways = self.node.pairings.share(other, place)
        if ways != IN_NONE:
            step = time << _PLACE_BITS | _LAST_PLACE - place
            self._found.append(step << _PLACE_BITS | _LAST_PLACE - other)
        return ways == IN_ALL
