"""The home screen's icon: the game's own ace of spades, on its felt."""

import io

from PIL import Image

from pybadge_solitaire.drive.contents import Files
from solitaire.drawing.geometry import TILE_HEIGHT, TILE_WIDTH

_ACE_OF_SPADES = 3
_COLOURS = bytes.fromhex("14683c b07818 ffffff 101018")  # felt, edge, paper, ink
_SIDE = 48  # leaves the margin that a launcher may cut off


def icon(drive: Files, size: int) -> bytes:
    sheet = Image.open(io.BytesIO(drive["sprites/tiles23.bmp"]))
    picture = Image.new("P", (_SIDE, _SIDE))
    for quarter, tile in enumerate(drive["sprites/tiles23.map"][4 * _ACE_OF_SPADES :][:4]):
        piece = sheet.crop((tile * TILE_WIDTH, 0, (tile + 1) * TILE_WIDTH, TILE_HEIGHT))
        row, column = divmod(quarter, 2)
        picture.paste(
            piece, (_SIDE // 2 + (column - 1) * TILE_WIDTH, _SIDE // 2 + (row - 1) * TILE_HEIGHT)
        )
    picture.putpalette(_COLOURS)
    file = io.BytesIO()
    picture.resize((size, size), Image.Resampling.NEAREST).save(file, "PNG", optimize=True)
    return file.getvalue()
