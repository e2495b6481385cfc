"""The FreeCell positions that one try has met."""

from engine.solvers.freecell_cards import HASHES, hashed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.cards import Card
    from engine.solvers.freecell_cards import Cards


class Seen:
    """A bit for each hash, so it may mistake a new position; or exact, with whole keys."""

    def __init__(self, cards: "Cards", exact: bool) -> None:
        self.cards = cards
        self._marks = bytearray(0 if exact else HASHES // 8)
        self.keys: set[bytes] = set()

    def add(self) -> None:
        """Note the position in hand."""
        key = self.cards.key
        if self._marks:
            self._marks[key // 8] |= 1 << key % 8
        else:
            self.keys.add(bytes(self.cards.under))

    def is_new(self, card: "Card", under: int) -> bool:
        """Whether the position would be, if this card lay on that."""
        cards = self.cards
        if self._marks:
            key = cards.key ^ hashed(card, cards.under[card]) ^ hashed(card, under)
            return not self._marks[key // 8] & 1 << key % 8
        whole = bytearray(cards.under)
        whole[card] = under
        return bytes(whole) not in self.keys
