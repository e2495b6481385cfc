"""Checks of the layers that are showing, written without the tables' own drawing code."""

from engine.pyramid import ROW
from rig import PYRAMID
from solitaire.sheet import BACK, EMPTY, SHEET_WIDTH


def card_sprites(machine):
    return [
        layer
        for layer in machine.display.layers()
        if hasattr(layer, "bitmap") and layer.bitmap.width == SHEET_WIDTH
    ]


def _is_bright(sprite):
    return sprite.pixel_shader[2] == 0xFFFFFF


def assert_sprites_show_the_rules(machine):
    position = machine.app.player.game.position
    sprites = card_sprites(machine)
    stock, discards, *rest = sprites
    assert discards[0] == (position.discarded[-1] if position.discarded else EMPTY)
    faces = [sprite for sprite in rest if sprite[0] < BACK]
    if machine.app.player.kind == PYRAMID.index:
        assert stock[0] == (BACK if position.stock else EMPTY)
        waste = position.waste[-2:]
        assert [sprite[0] for sprite in faces[: len(waste)]] == waste
        cards = position.pyramid
        expected = [
            (card, 1 + 13 * ROW[at], all(c > 51 for c in cards[at + ROW[at] + 1 :][:2]))
            for at, card in enumerate(cards)
            if card < 52
        ]
        assert [(s[0], s.y, _is_bright(s)) for s in faces[len(waste) :]] == expected
    else:
        piles = position.piles
        barred = not all(piles) and max(map(len, piles)) > 1
        assert stock[0] == (BACK if position.hand else EMPTY)
        assert not position.hand or _is_bright(stock) != barred
        for index, pile in enumerate(piles):
            column = [sprite for sprite in faces if sprite.x == 61 + 25 * index]
            assert [(s[0], _is_bright(s)) for s in column] == [(c, c == pile[-1]) for c in pile]
            assert all(b.y - a.y >= 9 for a, b in zip(column, column[1:], strict=False))
            assert not column or column[-1].y + 9 <= 128


def assert_text_fits(machine):
    """Nothing is clipped or missing from the font, and no text lies on a card."""
    text_module = machine.interpreter.modules["solitaire.text"]
    cards = card_sprites(machine)
    for box in machine.display.layers():
        if not isinstance(box, text_module.Text) or not box.text:
            continue
        lines = box.lines(box.text)
        assert len(lines) <= box.rows, box.text
        assert max(map(text_module.measure, lines)) <= box.canvas.width, box.text
        assert all(text_module.measure(char.encode()) for char in box.text if char != "\n")
        left, right, bottom = box.inked
        left, right, bottom = box.x + left, box.x + right - 1, box.y + bottom
        assert right <= 160 and bottom <= 128, box.text
        for card in cards:
            beside = right <= card.x or card.x + card.tile_width <= left
            assert beside or bottom <= card.y or card.y + card.tile_height <= box.y, box.text
