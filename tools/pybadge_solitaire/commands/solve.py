"""solve: a verdict for each deal or deck."""

import json
from argparse import Namespace
from collections.abc import Iterator

from engine.game import Game
from pybadge_solitaire.decks import can_reread, read_decks
from pybadge_solitaire.games.kinds import deal_number, kind_named
from pybadge_solitaire.games.solving import goals, solve
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.progress import progress, say


def run(args: Namespace) -> int:
    kind = kind_named(args.game)
    if args.goal not in goals(kind):
        raise UserError(f"{kind.name} has no goal {args.goal!r}: use {' or '.join(goals(kind))}")
    games: Iterator[tuple[int, Game]]
    total: int | None
    if args.decks is None:
        deals = _deal_range(args.deal)
        games, total = ((deal, Game(kind.rules, deal)) for deal in deals), len(deals)
    else:
        # A file is checked whole before any of it is solved; a pipe can be read only once.
        total = sum(1 for _ in read_decks(args.decks, kind)) if can_reread(args.decks) else None
        decks = read_decks(args.decks, kind)
        games = enumerate((Game(kind.rules, deck=deck) for deck in decks), 1)
    for number, game in progress(games, "deal", total):
        search = solve(kind, game, args.goal, args.max_nodes)
        moves = kind.notation.words(game.position, search.line)
        scored = {"score": search.score} if args.goal == "score" else {}
        if args.json:
            fields = {"deal": number, "verdict": search.verdict, "moves": moves}
            say(json.dumps(fields | {"nodes": search.nodes} | scored))
        else:
            outcome = search.verdict + (f", score {search.score}" if scored else "")
            say(" ".join([str(number), outcome, f"({search.nodes} positions)", *moves]))
    return 0


def _deal_range(text: str) -> range:
    first, dash, last = text.partition("-")
    if not first or (dash and not last):
        raise UserError(f"deal {text!r} is neither a number from 1 nor a range such as 1-100")
    deals = range(deal_number(first), deal_number(last or first) + 1)
    if not deals:
        raise UserError(f"the range of deals {text} runs backwards")
    return deals
