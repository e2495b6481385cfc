"""What a pointer draws over a table: frames round a card's places, and the cards in the hand."""

from solitaire.scene import NOWHERE, locate, pile_of, shown_cards, spread

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from solitaire.pointer.areas import Point


class Overlay:
    def __init__(self, table: "Any") -> None:
        self.table = table
        self._frames: list[Any] = []  # kept for the next card, since each reads files
        self._layers: list[Any] = []  # those now in the table's group
        self._hand: Any = None
        self._hidden: Any = None  # the sprite of a card that has left a hole
        self._origins: list[Point] = []  # of the cards in the hand
        self.offset = (0, 0)  # and how far they are from there

    def frame(self, card: int, places: list[int]) -> None:
        """In place of the table's own two frames."""
        table = self.table
        while len(self._frames) < len(places):
            self._frames.append(type(table.cards.frames)(table.layout.CARD_WIDTH))
        table.cards.frames.group.hidden = True
        for index, place in enumerate(places):
            frames = self._frames[index]
            frames.outline(table.controls.piles, card, place)
            self.add(frames.group, table.group.index(table.picture) + 1)

    def lift(self, cards: bytes, places: list[int]) -> None:
        self.frame(NOWHERE, places)
        stage, piles = self.table.cards.stage, self.table.controls.piles
        number = pile_of(piles, cards[0])
        pile = piles[number]
        self._origins = [locate(piles, card) for card in cards]
        is_column = pile.xs[0] == pile.xs[-1] and len(pile.xs) == len(pile.cards)
        if len(pile.xs) == 1 or (is_column and cards[-1] == pile.cards[-1]):
            left = pile.cards[: -len(cards)]
            free = pile.free + left[-1:]
            stage.draw(number, spread(left, pile.xs, pile.ys, free, pile.face_down, pile.mark))
        else:  # a new sprite would come back in front of its neighbours
            self._hidden = stage.placed[number][shown_cards(pile).find(cards[:1])]
            self._hidden.hidden = True
        self._hand = type(stage.group)()
        for card, (x, y) in zip(cards, self._origins):  # noqa: B905
            stage.sprites.take(stage.faces[card])
            sprite = stage.group.pop()
            sprite.x, sprite.y = stage.group.x + x, stage.group.y + y
            self._hand.append(sprite)
        self.add(self._hand, len(self.table.group))

    def carry(self, across: int, down: int) -> None:
        self.offset = self._hand.x, self._hand.y = across, down

    def clear(self) -> None:
        """Leave the table as it would draw itself."""
        table = self.table
        while self._layers:
            table.group.pop(table.group.index(self._layers.pop()))
        table.cards.frames.group.hidden = False
        if self._hidden is not None:
            self._hidden.hidden = False
        if self._hand is not None:
            table.cards.stage.show(table.controls.piles)
        self._hand = self._hidden = None

    def fly_from_hand(self) -> None:
        """The move that a drop has made slides on from where the cards were let go."""
        motion, (across, down) = self.table.motion, self.offset
        if motion:
            for index, (sprite, x, y, to_x, to_y) in enumerate(motion.flights):
                if (x, y) in self._origins:
                    motion.flights[index] = sprite, x + across, y + down, to_x, to_y
            motion.frame(0)

    def add(self, layer: "Any", depth: int) -> None:
        self.table.group.insert(depth, layer)
        self._layers.append(layer)
