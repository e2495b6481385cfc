"""Deals written as they lie, a pile to a line. Each game's notation gives its own form."""

import re
from functools import cache
from itertools import islice

from engine.cards import PACK
from pybadge_solitaire.decks.lines import Line
from pybadge_solitaire.decks.spelling import cards_among
from pybadge_solitaire.games.kinds import KINDS, Kind
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation import TableForm

HEAD = re.compile(
    r"\b(?:(?P<stock>talon|stock)|(?P<column>(?:col|column|pile|tableau) ?\d|free ?cells)"
    r"|(?P<pile>foundations?|waste|pile))\"?:",
    re.IGNORECASE,
)
_JSON_STOCK = re.compile(r"""["'](?:stock|talon)["'] ?: ?\[([^]]*)""", re.IGNORECASE)
_JSON_PILES = re.compile(r"""["'](?:tableau|tableau.?piles|piles|cascades)["'] ?: ?\[""", re.I)
_FACE_DOWN = re.compile(r"<(?:10|[2-9ATJQK])[CDHS♣♦♥♠]>", re.IGNORECASE)
_PILE_ENDS = (r'[]/|;]|"\n', ",")  # in indented JSON, only a list's last card has no comma
_ADVICE = "write the deck on one line, in dealing order"


def in_dealing_order(lines: list[Line], kind: Kind) -> bytes:
    """The cards of lines that hold whole decks, as rows or as a table."""
    piles = [line.cards for line in lines]
    if len(piles[0]) > PACK:
        return b"".join(piles)
    marked = _is_marked_as_a_table(lines)
    own = kind.notation.table_form(kind.rules)
    if own and (deck := own.deck(piles)):
        if any(_ends_face_down(line) for line in lines if len(line.cards) <= len(own.columns)):
            raise UserError("a column ends face down: write each from its deepest card")
        if own.like_rows and not marked and not any(HEAD.search(line.text) for line in lines):
            raise UserError(
                f"rows, or a {own.name} table? Put Talon: before its stock, or {_ADVICE}"
            )
        return deck
    text = "\n".join(line.text.rstrip() for line in lines)
    lists = [list(filter(None, map(cards_among, re.split(end, text)))) for end in _PILE_ENDS]
    for form in _forms():
        if form.deck(piles) and (marked or not form.like_rows):
            raise UserError(f"this is a {form.name} table, not a deal of {kind.title}")
        if any(map(form.deck, lists)) and (form == own or not form.like_rows):
            raise UserError(f"this is a {form.name} table in lists: give each pile a line")
    if marked or (own and own.resembles(piles)):
        raise UserError(f"this is a table, in no form that is read for {kind.title}: {_ADVICE}")
    return b"".join(piles)


def has_json_piles(text: str, dealt: int) -> bool:
    """After `dealt` cards. A list named as the stock is in dealing order only if it ends a deck."""
    return bool(_JSON_PILES.search(text)) or any(
        (dealt + len(cards_among(text[: stock.start()]))) % PACK == 0
        and len(cards_among(stock[1])) != PACK
        for stock in islice(_JSON_STOCK.finditer(text), 1)
    )


@cache
def _forms() -> list[TableForm]:
    return [form for kind in KINDS if (form := kind.notation.table_form(kind.rules))]


def _is_marked_as_a_table(lines: list[Line]) -> bool:
    """Rows in dealing order may have heads, but begin with the layout and end with the stock."""
    heads = [head.lastgroup for line in lines for head in HEAD.finditer(line.text)]
    return (
        any(0 < len(_FACE_DOWN.findall(line.text)) < len(line.cards) for line in lines)
        or (len(lines) > 1 and (bool(HEAD.search(lines[0].text)) or "column" in heads))
        or heads.count("column") > 1
        or "stock" in heads[:-1]
    )


def _ends_face_down(line: Line) -> bool:
    return line.text.rstrip().endswith(">")
