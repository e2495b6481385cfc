"""solve: a verdict for each deal or deck, or for one after some moves."""

import json
from argparse import Namespace
from collections.abc import Iterable

from engine.game import Game
from pybadge_solitaire.decks import can_reread, read_deck, read_decks
from pybadge_solitaire.games.kinds import Kind, deal_number, kind_named
from pybadge_solitaire.games.solving import goals, solve
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.host.progress import progress, say


def run(args: Namespace) -> int:
    kind = kind_named(args.game)
    if args.goal not in goals(kind):
        raise UserError(f"{kind.name} has no goal {args.goal!r}: use {' or '.join(goals(kind))}")
    games, total = _games(kind, args)
    for number, game in progress(games, "deal", total):
        kind.notation.play(game, args.moves)
        search = solve(kind, game, args.goal, args.max_nodes)
        moves = kind.notation.words(game.position, search.line)
        scored = {"score": search.score} if args.goal == "score" else {}
        if args.json:
            fields = {"deal": number, "verdict": search.verdict, "moves": moves}
            say(json.dumps(fields | {"nodes": search.nodes} | scored))
        else:
            outcome = search.verdict + (f", score {search.score}" if scored else "")
            say(" ".join([str(number or "deck"), outcome, f"({search.nodes} positions)", *moves]))
    return 0


def _games(kind: Kind, args: Namespace) -> tuple[Iterable[tuple[int | None, Game]], int | None]:
    """The games asked for, each with its number, and how many there are if that can be known."""
    if args.deck is not None:
        return [(None, Game(kind.rules, deck=read_deck(args.deck, kind)))], 1
    deals = range(0) if args.deal is None else _deal_range(args.deal)
    if args.moves and len(deals) != 1:
        raise UserError(f"moves such as {args.moves[0]!r} need one game: --deal N or --deck CARDS")
    if deals:
        return ((deal, Game(kind.rules, deal)) for deal in deals), len(deals)
    # A file is checked whole before any of it is solved; a pipe can be read only once.
    total = sum(1 for _ in read_decks(args.decks, kind)) if can_reread(args.decks) else None
    decks = read_decks(args.decks, kind)
    return enumerate((Game(kind.rules, deck=deck) for deck in decks), 1), total


def _deal_range(text: str) -> range:
    first, dash, last = text.partition("-")
    if not first or (dash and not last):
        raise UserError(f"deal {text!r} is neither a number from 1 nor a range such as 1-100")
    deals = range(deal_number(first), deal_number(last or first) + 1)
    if not deals:
        raise UserError(f"the range of deals {text} runs backwards")
    return deals
