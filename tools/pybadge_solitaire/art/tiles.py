"""Cuts cards into quarters and keeps each distinct quarter once, so that the sheet stays small."""

from PIL import Image

from pybadge_solitaire.art.drawings import bmp
from pybadge_solitaire.host.errors import UserError
from solitaire.drawing.geometry import TILE_HEIGHT, TILE_WIDTH, TILES, card_left


def files(looks: list[Image.Image]) -> dict[str, bytes]:
    """The sheet, and its map: four tile numbers for each look."""
    width = looks[0].width
    tiles: list[bytes] = []
    quarters = bytearray()
    for look in looks:
        sprite = Image.new("P", (2 * TILE_WIDTH, 2 * TILE_HEIGHT))
        sprite.paste(look, (card_left(width), 1))
        for y in (0, TILE_HEIGHT):
            for x in (0, TILE_WIDTH):
                tile = sprite.crop((x, y, x + TILE_WIDTH, y + TILE_HEIGHT)).tobytes()
                tiles += [tile] * (tile not in tiles)
                quarters.append(tiles.index(tile))
    if len(tiles) > TILES:
        raise UserError(f"cards {width} wide have {len(tiles)} distinct quarters; {TILES} fit")
    sheet = Image.new("P", (TILES * TILE_WIDTH, TILE_HEIGHT))
    for index, tile in enumerate(tiles):
        sheet.paste(Image.frombytes("P", (TILE_WIDTH, TILE_HEIGHT), tile), (index * TILE_WIDTH, 0))
    return {f"tiles{width}.bmp": bmp(sheet), f"tiles{width}.map": bytes(quarters)}
