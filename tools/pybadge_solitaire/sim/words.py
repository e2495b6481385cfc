"""Reads the words off a screen's layers. The browser runs this too, on MicroPython."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SPELT_OUT = [("⎌", "SELECT"), ("☰", "START"), ("▂", "Low battery")]
_SPELT_OUT += [(mark, "") for mark in "□◉←▯↩▤"]


def shown_layers(group: "Any") -> "list[Any]":
    """Every layer that is not hidden, groups too, from back to front."""
    layers = []
    for layer in group._layers:
        if not layer.hidden:
            layers.append(layer)
            if hasattr(layer, "_layers"):
                layers += shown_layers(layer)
    return layers


def _hides(paper: "Any", text: "Any") -> bool:
    across, down = text.x - paper.x, text.y - paper.y
    return bool(0 <= across < paper.tile_width and 0 <= down < paper.tile_height)


def texts_of(layers: "list[Any]") -> "list[Any]":
    """The layers of text, less those that start under text with paper of its own.

    A group that has a text speaks for the lines in it.
    """
    texts: list[Any] = []
    for layer in layers:
        if hasattr(layer, "text") and not (texts and layer in getattr(texts[-1], "_layers", ())):
            if hasattr(layer, "tile_width") and not layer.pixel_shader.is_transparent(0):
                texts = [text for text in texts if not _hides(layer, text)]
            texts.append(layer)
    return texts


def spelt_out(words: str) -> str:
    for symbol, spelt in _SPELT_OUT:
        words = words.replace(symbol, spelt)
    return " ".join(words.split())


def words_of(texts: "list[Any]") -> "list[str]":
    return [spelt_out(layer.text) for layer in texts if layer.text.strip()]
