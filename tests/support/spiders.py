"""Spider's positions to order."""

import random

from engine.game import Game
from engine.spider import CARDS, COLUMNS, DEAL
from pybadge_solitaire.notation.cards import parse_card
from rig import kind_named

SPIDERS = ONE, TWO, FOUR = [kind_named(f"spider-{suits}") for suits in (1, 2, 4)]


def lay_out(position, columns, stock=0):
    """Columns such as "<KS> 7H", with the first face down. The other cards are out of play."""
    spare = list(range(CARDS - stock))
    position.stock, position.done[:] = stock, []
    for number, names in enumerate(columns + [""] * (COLUMNS - len(columns))):
        position.hidden[number], position.columns[number][:] = names.count("<"), []
        for name in names.split():
            face = parse_card(name.strip("<>"))
            spare.remove(card := next(each for each in spare if position.faces[each] == face))
            position.columns[number].append(card)
    return spare


def laid_out(kind, columns, stock=0):
    game = Game(
        kind.rules, deck=bytes(sorted(kind.rules.PACK, key=lambda face: face // 4 in (1, 2)))
    )
    spare = lay_out(game.position, columns, stock)
    game.position.left = lambda: CARDS - len(spare) - len(game.position.done)
    return game


def long_game(kind, moves):
    """The words of deal 1, wandering with a deal now and then."""
    game, chance, words = Game(kind.rules, 1), random.Random(1), []
    while len(words) < moves:
        legal = game.position.legal_moves()
        others = [move for move in legal if move != DEAL]
        wants_deal = DEAL in legal and len(words) % 250 == 100
        move = DEAL if wants_deal or not others else chance.choice(others)
        game.position.apply(move)
        if game.position.stuck() or (game.position.legal_moves() == [DEAL] and len(others) > 1):
            game.position.take_back(move)
            continue
        game.position.take_back(move)
        words.append(kind.notation.word(game.position, move))
        game.play(move)
    return words
