"""The screen's words, as lines for a screen reader."""

from pybadge_solitaire.sim.words import shown_layers, spelt_out, texts_of, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LINE_HEIGHT = 10
_SAME_ROW = 2  # pixels


def spoken(root: "Any", seen: "dict[str, Any]") -> "list[str]":
    """`seen` is the probe's look. A choice shows only by a colour or a mark, so it is named too."""
    texts = texts_of(shown_layers(root))
    over_cards = seen["screen"] in ("table", "menu")
    lines = words_of(texts) if over_cards else _rows(root, texts)
    if "items" in seen:
        item = seen["items"][seen["item"]]
        row = [line for line in lines if line.startswith(item + " ◄")]  # a setting, and its value
        return [(row[0] if row else item) + ", selected"] + lines
    if seen.get("asking"):
        return lines + ["Yes, selected" if "► Yes" in " ".join(lines) else "No, selected"]
    return lines


def _tops(group: "Any", top: int) -> "dict[int, int]":
    """Each layer's place down the screen, by its id."""
    tops = {}
    for layer in group._layers:
        tops[id(layer)] = top + layer.y
        if hasattr(layer, "_layers"):
            tops.update(_tops(layer, top + layer.y))
    return tops


def _rows(root: "Any", texts: "list[Any]") -> "list[str]":
    """Columns are drawn one by one, but are read across, so that a label comes with its value."""
    tops, pieces = _tops(root, 0), []
    for text in texts:
        lines = text.text.split("\n") if hasattr(text, "_layers") else [text.text]
        left = text.x + (text[0].x if hasattr(text, "_layers") and len(text) else 0)
        for index, line in enumerate(lines):
            if line.strip():
                pieces.append((tops[id(text)] + index * _LINE_HEIGHT, left, spelt_out(line)))
    rows: list[list[tuple[int, str]]] = []
    last = -_LINE_HEIGHT
    for top, left, words in sorted(pieces):
        if top - last > _SAME_ROW:
            rows.append([])
        rows[-1].append((left, words))
        last = top
    return [" ".join([words for _, words in sorted(row)]) for row in rows]
