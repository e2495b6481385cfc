"""Builds the files in sprites/ from the drawings in sprites/src/."""

from pathlib import Path

from pybadge_solitaire.art import cards, font, frames, tiles
from pybadge_solitaire.art.drawings import read_drawings


def sprite_files(sources: Path) -> dict[str, bytes]:
    files = font.files(read_drawings(sources / "font.txt"))
    pieces = read_drawings(sources / "cards.txt")
    for width in cards.INDEX_BY_WIDTH:
        files |= tiles.files(cards.looks(pieces, width)) | frames.files(width)
    return files
