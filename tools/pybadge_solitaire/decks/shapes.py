"""How a deck's cards are grouped on the page, and which groupings are in dealing order."""

import re
from collections import Counter
from itertools import accumulate, pairwise
from typing import NamedTuple

from engine.cards import rank
from pybadge_solitaire.decks.lines import Line
from pybadge_solitaire.decks.spelling import cards_in, shorten, words_in
from pybadge_solitaire.notation import TableForm

_UNWRAPPED = re.compile(r"""[^][“”‘’"']+""")
_CARD_WIDE = "   "
_MOST_SLIPS = 3  # more doubled spaces or empty lines than these are meant
_NARROWEST_WRAP = 10  # cards
_RAGGED_EDGE = 0.85  # of the widest line


class Placed(NamedTuple):
    card: int
    line: Line
    gap: str  # from the card before: what lies between them on a line, or a "\n" for each line
    lead: str  # what comes before it, if it is its line's first


Group = list[Placed]


def grouped(lines: list[Line], size: int) -> list[list[Group]]:
    """Each deck of these lines, cut wherever the gap between two cards is not its usual one."""
    lines = [line for line in lines if line.cards]
    placed = _placed(lines[0], 1)
    for above, line in pairwise(lines):
        placed += _placed(line, line.number - above.number)
    return [_groups(placed[at : at + size]) for at in range(0, len(placed), size)]


def is_in_dealing_order(groups: list[Group], form: TableForm) -> bool:
    """The only shapes that are taken for a deck, in a game whose tables have that form."""
    if _are_even(groups) and _last_is_set_apart(groups):
        return False
    if _are_own_rows(groups, form):
        return True
    if any(group[0].line.under_head for group in groups) or _are_built_on(groups, form):
        return False
    return _are_even(groups) or _are_wrapped(groups)


def _placed(line: Line, lines_down: int) -> list[Placed]:
    text = shorten(line.text)
    found: list[Placed] = []
    at = end = 0
    for word in words_in(line.text):
        at = text.index(word, at)
        for part in _UNWRAPPED.finditer(word) if cards_in(word) else ():
            for card in cards_in(part[0]):
                found.append(Placed(card, line, text[end : at + part.start()], ""))
                end = at + part.end()
        at += len(word)
    start = bytes(each.card for each in found).find(line.cards)  # a label may spell a card
    if start < 0:  # a header has given their order
        start, found = 0, [Placed(card, line, "", "") for card in line.cards]
    first, *others = found[start : start + len(line.cards)]
    return [Placed(first.card, line, "\n" * lines_down, first.gap), *others]


def _groups(deck: list[Placed]) -> list[Group]:
    gaps = {at: re.sub(r"\d+", "0", deck[at].gap) for at in range(1, len(deck))}
    usual = Counter(gaps.values()).most_common(1)[0][0]
    cuts, slips = [], []
    for at, gap in gaps.items():
        if usual.startswith("\n") and gap.startswith("\n"):
            slips += [at] * (gap != usual)
        elif gap.replace(" ", "") != usual.replace(" ", "") or _CARD_WIDE + usual in gap:
            cuts.append(at)
        elif len(gap) > len(usual):  # a narrower one only makes room for a 10
            slips.append(at)
    ends = sorted([0, *cuts, *(slips if len(slips) > _MOST_SLIPS else []), len(deck)])
    return [deck[start:end] for start, end in pairwise(ends)]


def _are_own_rows(groups: list[Group], form: TableForm) -> bool:
    """Each ends where a row of the deal does. After them all, a stock may be broken anywhere."""
    ends, own = set(accumulate(map(len, groups))), form.row_ends()
    if form.others and ends.issuperset(own):
        ends = {end for end in ends if end <= own[-2]}
    return ends.issubset(own)


def _are_built_on(groups: list[Group], form: TableForm) -> bool:
    """One for each column, and each that has outgrown its deal ends as play would leave it."""
    if len(groups) != len(form.columns):
        return False
    pairs = zip(groups, form.columns, strict=True)
    grown = [group for group, dealt in pairs if len(group) > len(dealt)]
    return bool(grown) and all(rank(each[-1].card) + 1 == rank(each[-2].card) for each in grown)


def _are_even(groups: list[Group]) -> bool:
    return len(set(map(len, groups[:-1]))) <= 1 and len(groups[-1]) <= len(groups[0])


def _last_is_set_apart(groups: list[Group]) -> bool:
    """A short last row that starts unlike the others is a pile of its own, such as the cells."""
    if len(groups) < 4 or len(groups[-1]) == len(groups[0]):
        return False
    starts = [(group[0].gap + group[0].lead).replace(_CARD_WIDE, "_") for group in groups[-3:]]
    one, other, last = (re.sub(r"[\d ]", "", start) for start in starts)
    return one == other != last


def _are_wrapped(groups: list[Group]) -> bool:
    """Whole lines, of which all but the last reach the margin."""
    widths = [len(group[0].line.text.rstrip()) for group in groups]
    return (
        all(group[0].gap.startswith("\n") for group in groups[1:])
        and all(len(group) >= _NARROWEST_WRAP for group in groups[1:-1])
        and min(widths[:-1]) >= _RAGGED_EDGE * max(widths)
    )
