"""Builds the files in sprites/ from the drawings in sprites/src/."""

from pathlib import Path

from pybadge_solitaire.art import cards, font
from pybadge_solitaire.art.drawings import read_drawings


def sprite_files(sources: Path) -> dict[str, bytes]:
    return {
        **cards.files(read_drawings(sources / "cards.txt")),
        **font.files(read_drawings(sources / "font.txt")),
    }
