"""Deals written as they lie, a pile to a line. Each game's notation gives its own form."""

import re
from functools import cache
from itertools import islice

from engine.cards import PACK
from pybadge_solitaire.decks.lines import Line
from pybadge_solitaire.decks.shapes import Group, grouped, is_in_dealing_order
from pybadge_solitaire.decks.spelling import cards_among
from pybadge_solitaire.games.kinds import KINDS, Kind
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation import TableForm

HEAD = re.compile(
    r"\b(?:(?P<stock>talon|stock)|(?P<column>(?:col|column|cascade|pile|tableau) ?\d)"
    r"|(?P<cells>(?:free ?)?cells|fc)|(?P<pile>foundations?|founds|waste|pile))\"?:",
    re.IGNORECASE,
)
PART_PLAYED = "a table from the middle of a game"
_CARD_HOME = re.compile(r"\bfound\w*:.*\b[CDHS]-(?:10|[1-9ATJQK])\b", re.IGNORECASE)
_JSON_STOCK = re.compile(r"""["'](?:stock|talon)["'] ?: ?\[([^]]*)""", re.IGNORECASE)
_JSON_PILES = re.compile(r"""["'](?:tableau|tableau.?piles|piles|cascades)["'] ?: ?\[""", re.I)
_FACE_DOWN = re.compile(r"<(?:10|[2-9ATJQK])[CDHS♣♦♥♠]>", re.IGNORECASE)
_ADVICE = "write the deck on one line, in dealing order"
_UNPLAYED = "give the table as it was dealt"


def in_dealing_order(lines: list[Line], kind: Kind) -> bytes:
    """The cards of lines that hold whole decks, as rows or as a table."""
    piles, size = [line.cards for line in lines], len(kind.rules.PACK)
    marked = len(piles[0]) <= size and _is_marked_as_a_table(lines)
    own = kind.notation.table_form(kind.rules)
    if own and (deck := own.deck(piles)):
        _check_unplayed(lines, own)
        if own.like_rows and not marked and not any(HEAD.search(line.text) for line in lines):
            raise UserError(
                f"rows, or a {own.name} table? Put Talon: before its stock, or {_ADVICE}"
            )
        return deck
    for form in _forms():
        if form.deck(piles) and (marked or not form.like_rows):
            raise UserError(f"this is a {form.name} table, not a deal of {kind.title}")
    for groups in grouped(lines, size):
        for form in _forms():
            if form.deck(_piles(groups)) and (form == own or not form.like_rows):
                raise UserError(f"this is a {form.name} table in lists: give each pile a line")
        if marked or (own and not is_in_dealing_order(groups, own)):
            sizes = " ".join(str(len(group)) for group in groups)
            raise UserError(
                f"this is {PART_PLAYED}, or in no form that is read for {kind.title}"
                f" (its cards are grouped {sizes}): {_UNPLAYED}, or {_ADVICE}"
            )
    return b"".join(piles)


def check_line(text: str, dealt: int) -> None:
    """Refuse a line, after `dealt` cards, that alone shows a table which cannot be read."""
    if _has_json_piles(text, dealt):
        raise UserError("a table of JSON piles is not read: give each pile a line of text")
    if _CARD_HOME.search(text):
        raise UserError(f"this is {PART_PLAYED}, with a card home: {_UNPLAYED}")


def looks_like_a_table(lines: list[Line], kind: Kind) -> bool:
    """Of lines that are short of a deck."""
    own = kind.notation.table_form(kind.rules)
    # A card before a colon is taken for a label, so columns that colons part each lose one.
    piles = sum(bool(cards_among(part)) for line in lines for part in line.text.split(":"))
    has_columns = own and len(own.columns) - 1 <= piles <= 2 * len(own.columns)
    return bool(has_columns) or _is_marked_as_a_table(lines)


def _has_json_piles(text: str, dealt: int) -> bool:
    """A list named as the stock is in dealing order only if it ends a deck."""
    return bool(_JSON_PILES.search(text)) or any(
        (dealt + len(cards_among(text[: stock.start()]))) % PACK == 0
        and len(cards_among(stock[1])) not in (PACK, 2 * PACK)
        for stock in islice(_JSON_STOCK.finditer(text), 1)
    )


@cache
def _forms() -> list[TableForm]:
    return [form for kind in KINDS if (form := kind.notation.table_form(kind.rules))]


def _piles(groups: list[Group]) -> list[bytes]:
    return [bytes(placed.card for placed in group) for group in groups]


def _is_marked_as_a_table(lines: list[Line]) -> bool:
    """Rows in dealing order may have heads, but begin with the layout and end with the stock."""
    heads = [head.lastgroup for line in lines for head in HEAD.finditer(line.text)]
    places = heads.count("column") + heads.count("cells")
    return (
        any(0 < len(_FACE_DOWN.findall(line.text)) < len(line.cards) for line in lines)
        or (len(lines) > 1 and (bool(HEAD.search(lines[0].text)) or places > 0))
        or (len(lines) > 1 and all(line.text.lstrip().startswith(":") for line in lines))
        or places > 1
        or "stock" in heads[:-1]
    )


def _check_unplayed(lines: list[Line], form: TableForm) -> None:
    """Play can bring piles back to a deal's sizes. Then only heads and face-up cards tell."""
    names = {len(places): "pile" if len(places) == 1 else "stock" for places in form.others}
    columns, is_played = [], False
    for line in lines:
        name, head = names.get(len(line.cards), "column"), HEAD.search(line.text)
        is_played |= bool(head and head.lastgroup != name)
        if name == "column":
            columns.append(line)
    if any(line.text.rstrip().endswith(">") for line in columns):
        raise UserError("a column ends face down: write each from its deepest card")
    hidden = [len(_FACE_DOWN.findall(line.text)) for line in columns]
    if is_played or (any(hidden) and hidden != [len(line.cards) - 1 for line in columns]):
        raise UserError(f"this is {PART_PLAYED}: {_UNPLAYED}")
