"""Checks of the layers that are showing, written without the program's own drawing code."""

import functools
from dataclasses import dataclass, field

from engine.cards import NO_CARD
from engine.pyramid import ROW
from pybadge_solitaire.checks.text import check_text
from rig import ACES_HIGH, KINDS, PYRAMID, files
from solitaire.device.size import HEIGHT
from solitaire.drawing.geometry import TILE_HEIGHT, TILE_WIDTH
from solitaire.scene import BACK, CARD_HEIGHT, EDGES, EMPTY, REDEAL


@dataclass
class Sprite:
    look: int
    x: int
    y: int
    width: int
    bright: bool
    ink: int
    half: bool = field(repr=False)


# A covered card has a deeper shade of its suit's ink.
_BRIGHT_INKS = {0xA00008: 0xD8141E, 0x005C18: 0x00782A, 0x0838C8: 0x1048E0, 0x7C3C00: 0xB85800}


@functools.cache
def _looks(width):
    quarters = files(source=True)[f"sprites/tiles{width}.map"]
    # By all four tiles, or by the two of a top half; a card comes before a mark that shares them.
    starts = range(len(quarters) - 4, -1, -4)
    return {quarters[at : at + count]: at // 4 for count in (2, 4) for at in starts}


def card_sprites(machine):
    """From back to front."""
    layers = machine.display.layers()
    groups = [layer for layer in layers if not hasattr(layer, "bitmap") and layer.y == -1]
    if not groups:
        return []
    width = 2 * (TILE_WIDTH + groups[0].x) - 1  # the pool's group is offset to centre its cards
    if width + 1 == KINDS[machine.app.session.player.kind].table.CARD_WIDTH:
        width += 1
    return [
        Sprite(
            _looks(width)[layer.tiles],
            layer.x,
            layer.y,
            width,
            layer.pixel_shader[2] == 0xFFFFFF,
            _BRIGHT_INKS.get(layer.pixel_shader[3], layer.pixel_shader[3]),
            layer.height == 1,
        )
        for layer in layers
        if hasattr(layer, "bitmap")
        and (layer.tile_width, layer.tile_height) == (TILE_WIDTH, TILE_HEIGHT)
    ]


def assert_sprites_show_the_rules(machine):
    """Any game: the sprites are its piles, each card once, and stacked as the piles are."""
    sprites, piles = card_sprites(machine), machine.table.layout.piles()
    faces = machine.game.position.faces
    cards = [card for pile in piles for card in pile.cards if card != NO_CARD]
    assert sorted(cards) == list(range(len(faces)))
    expected = []
    for pile in piles:
        shown = [
            (BACK if card in pile.face_down else faces[card], x, y, card in pile.free)
            for card, x, y in zip(pile.cards[-len(pile.xs) :], pile.xs, pile.ys, strict=False)
            if card != NO_CARD
        ]
        if len(shown) > 2 and pile.xs[0] == pile.xs[1]:
            shown = _seen_in_a_column(shown)
        if not pile.cards and pile.mark != 255:
            shown = [(pile.mark, pile.xs[0], pile.ys[0], False)]
        expected += shown
        depth = {(sprite.x, sprite.y): index for index, sprite in enumerate(sprites)}
        for index, (_, x, y, _) in enumerate(shown):
            for _, later_x, later_y, _ in shown[index + 1 :]:
                if abs(later_x - x) < sprites[0].width - 1 and abs(later_y - y) < CARD_HEIGHT:
                    assert depth[x, y] < depth[later_x, later_y]
    tucked = [(pile.xs[0], pile.ys[0]) for pile in piles if pile.is_tucked]
    assert all(sprite.half for sprite in sprites if (sprite.x, sprite.y) in tucked)
    for half in (s for s in sprites if s.half and (s.x, s.y) not in tucked):
        assert any(s.x == half.x and 0 < s.y - half.y <= 13 for s in sprites)
    assert sorted((s.look, s.x, s.y, s.bright) for s in sprites) == sorted(expected)
    for kind, check in ((PYRAMID, _check_pyramid), (ACES_HIGH, _check_aces_high)):
        if machine.player.kind == kind.index:
            check(machine.game.position, sorted(sprites, key=lambda s: (s.y, s.x)))


def _seen_in_a_column(cards):
    """Without the cards that lie exactly under others, and with one sprite for the backs' edges."""
    seen = []
    for place, ((look, x, y, bright), above) in enumerate(zip(cards, cards[1:], strict=False)):
        if look == BACK and above[2] - y == 2:
            seen += [(EDGES, x, y, bright)] * (place == 0)
        elif above[2] > y:
            seen.append((look, x, y, bright))
    return seen + cards[-1:]


def assert_free_cards_are_in_view(machine):
    """With a result showing: the cards are as in play, and it covers the rank of none."""
    assert_sprites_show_the_rules(machine)
    bars = [layer for layer in machine.app.director.screen.group if layer.is_bar]
    for card in card_sprites(machine):
        for bar in bars:
            beside = card.x + card.width <= bar.x or bar.x + bar.tile_width <= card.x
            assert beside or card.y + 7 <= bar.y


def _take(sprites, x):
    found = [sprite for sprite in sprites if sprite.x == x]
    sprites[:] = [sprite for sprite in sprites if sprite.x != x]
    return found


def _check_pyramid(position, sprites):
    (stock,), waste, (discards,) = (_take(sprites, x) for x in (2, 25, 137))
    assert discards.look == (position.discarded[-1] if position.discarded else EMPTY)
    assert stock.look == (BACK if position.stock else REDEAL if position.can_redeal() else EMPTY)
    assert [sprite.look for sprite in waste] == (position.waste[-2:] or [EMPTY])
    cards = position.pyramid
    expected = [
        (card, 1 + 13 * ROW[at], all(c > 51 for c in cards[at + ROW[at] + 1 :][:2]))
        for at, card in enumerate(cards)
        if card < 52
    ]
    assert [(s.look, s.y, s.bright) for s in sprites] == expected


def _check_aces_high(position, sprites):
    (stock,), (discards,) = _take(sprites, 4), _take(sprites, 34)
    assert discards.look == (position.discarded[-1] if position.discarded else EMPTY)
    piles = position.piles
    barred = not all(piles) and max(map(len, piles)) > 1
    assert stock.look == (BACK if position.hand else EMPTY)
    assert not position.hand or stock.bright != barred
    for index, pile in enumerate(piles):
        column = [sprite for sprite in _take(sprites, 64 + 24 * index) if sprite.look < BACK]
        assert [(s.look, s.bright) for s in column] == [(c, c == pile[-1]) for c in pile]
        assert all(b.y - a.y >= 9 for a, b in zip(column, column[1:], strict=False))
        assert not column or column[-1].y + 9 <= HEIGHT


def assert_text_fits(machine):
    check_text(machine)
