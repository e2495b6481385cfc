"""replay: moves through the rules alone."""

import json
from argparse import Namespace

from engine.game import Game
from pybadge_solitaire.decks import read_deck
from pybadge_solitaire.games.kinds import deal_number, kind_named
from pybadge_solitaire.games.report import position_fields, position_text


def run(args: Namespace) -> int:
    kind = kind_named(args.game)
    if args.deck is None:
        game = Game(kind.rules, deal_number(args.deal))
    else:
        game = Game(kind.rules, deck=read_deck(args.deck, kind))
    kind.notation.play(game, args.moves)
    print(json.dumps(position_fields(kind, game)) if args.json else position_text(kind, game))
    return 0
