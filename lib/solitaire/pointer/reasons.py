"""Why a tap or a drop moved nothing."""

from engine.cards import KING, rank, suit
from solitaire.scene import NOWHERE, is_card, pile_of
from solitaire.words import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.pointer.areas import Point
    from solitaire.pointer.places import Places


def excuse(places: "Places", spot: int) -> str:
    """For a spot with no move."""
    if _is_stop(places, spot):
        return str(places.layout.excuse(spot))
    if not is_card(spot):
        return "No card is there"
    if spot in places.pile(spot).face_down:
        return "That card is face down"
    if places.run(spot):
        return str(places.layout.excuse(spot))
    return places.name(spot) + (
        " is out of play" if _is_out_of_play(places, spot) else " is covered"
    )


def misfit(places: "Places", card: int, point: "Point") -> str:
    """For a card that is dropped where it does not go. Nothing, if it was only put back."""
    ways, other = places.ways(card), places.spot_at(point)
    if other != NOWHERE and hasattr(places.layout.position, "builds_on"):
        return _in_columns(places, card, other)
    if not ways:
        return excuse(places, card)
    is_hidden = not is_card(other) or other in places.pile(other).face_down
    if is_hidden or _is_out_of_play(places, other) or not is_card(ways[0][1]):
        return places.name(card) + " cannot go there"
    for each in (other, card):
        if not _is_stop(places, each):  # half covered, it may still pair with the card on it
            partners = [place for _, place in places.ways(each)]
            if not partners:
                return places.name(each) + " is covered"
            return f"{places.name(each)} goes only with {places.name(partners[0])}"
    return f"{places.name(card)} does not go with {places.name(other)}"


def _is_stop(places: "Places", spot: int) -> bool:
    """Whether the cursor visits it."""
    return any(spot == each for each, _ in places.controls.cursor.spots)


def _is_out_of_play(places: "Places", card: int) -> bool:
    return len(places.pile(card).xs) == 1 and not places.run(card)


def _in_columns(places: "Places", card: int, other: int) -> str:
    """The reason is the pile's, whichever of its cards the finger was over."""
    position, piles = places.layout.position, places.controls.piles
    if pile_of(piles, other) == pile_of(piles, card):
        return ""
    number = pile_of(piles, other) - piles.index(places.layout.shown[0])  # as the rules count
    columns = len(position.columns)
    if number < 0:
        return places.name(card) + " cannot go there"
    if number < columns:
        return _on_column(places, card, other, position.columns[number])
    source, first_cell = position.where[card], columns + len(position.foundations)
    if columns <= source < first_cell and columns <= number < first_cell:
        return places.name(card) + " is home already"
    if columns <= number < first_cell:
        if position.is_next(card):
            return places.name(card) + " is covered"
        (due,) = [each for each in position.next_cards() if suit(each) == suit(card)]
        return places.name(due) + " must go home first"
    if number >= first_cell and source >= first_cell:
        return places.name(card) + " is in a cell already"
    if number >= first_cell and source < columns:
        return "A cell holds only one card"
    return places.name(card) + " cannot go there"


def _on_column(places: "Places", card: int, other: int, column: list[int]) -> str:
    position = places.layout.position
    if column and not position.builds_on(card, column[-1]):
        is_read = other not in places.pile(other).face_down and not places.is_folded(other)
        if is_read and position.builds_on(card, other):
            return places.name(other) + " is covered"
        return f"{places.name(card)} does not go on {places.name(column[-1])}"
    if hasattr(position, "longest_run"):
        most, length = position.longest_run(not column), position.run_length(card)
        if length > most:
            return f"Only {counted(most, 'card')} can move, not {length}"
        return excuse(places, card)
    if rank(position.faces[card]) != KING:
        return "Only a king fills a gap"
    return places.name(card) + " heads a column already"
