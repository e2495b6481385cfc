"""pictures: remake the manual's screenshots and GIF from the program as it now is."""

from argparse import Namespace
from pathlib import Path

from PIL import Image

from pybadge_solitaire.art.gallery import FRAME_MS, ROUND_SCREENS, film, screens
from pybadge_solitaire.games.kinds import KINDS
from pybadge_solitaire.host.paths import checkout

_COLUMNS = 4
_MARGIN = 4


def _enlarged(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def _sheet(images: list[Image.Image]) -> Image.Image:
    width, height = images[0].width + _MARGIN, images[0].height + _MARGIN
    columns, rows = min(len(images), _COLUMNS), -(-len(images) // _COLUMNS)
    sheet = Image.new("RGB", (columns * width - _MARGIN, rows * height - _MARGIN))
    for index, image in enumerate(images):
        sheet.paste(image, (index % _COLUMNS * width, index // _COLUMNS * height))
    return _enlarged(sheet, 2)


def write_stills(folder: Path) -> None:
    shots = {name: machine.image() for name, machine in screens()}
    tables = [shots.pop(name) for name in [kind.name for kind in KINDS]]
    _sheet(tables).save(folder / "tables.png")
    _sheet([shots.pop(name) for name in ROUND_SCREENS]).save(folder / "rounds.png")
    _sheet(list(shots.values())).save(folder / "screens.png")


def write_film(folder: Path) -> None:
    first, *rest = [_enlarged(frame.quantize(64), 2) for frame in film()]
    first.save(folder / "play.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


def run(args: Namespace) -> int:
    folder = checkout() / "docs/pictures"
    folder.mkdir(parents=True, exist_ok=True)
    write_stills(folder)
    write_film(folder)
    print(f"Wrote the pictures in {folder}")
    return 0
