"""Random play, in which a game's rules must agree with themselves and with its notation."""

import copy
import json
import random

from engine.game import Game
from pybadge_solitaire.bench.plays import greedy_play
from pybadge_solitaire.checks.problem import require
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.games.report import position_fields, position_text

_DEALS = 20
_MOST_MOVES = 80
_NUMBERS_TRIED = 10  # in each position, besides the legal moves


def check_rules(kind: Kind, deals: int = _DEALS) -> str:
    count = 0
    for deal in range(1, deals + 1):
        game, chance, words = Game(kind.rules, deal), random.Random(deal), list[str]()
        position = game.position
        while position.legal_moves() and not position.won() and len(words) < _MOST_MOVES:
            place = f"after `replay {kind.name} --deal {' '.join([str(deal), *words])}`"
            _check_position(kind, game, chance, place)
            gains = position.gains() if chance.random() < 0.7 else []
            move = chance.choice(gains or position.legal_moves())
            words.append(kind.notation.word(position, move))
            game.play(move)
        count += len(words)
        _check_printing(kind, game)
        greedy_play(kind, deal)  # the later steps play it, so it must end
    kind.notation.table_form(kind.rules)
    require(count, "no deal has a legal move")
    return f"{count:,} random moves in {deals} deals"


def _check_printing(kind: Kind, game: Game) -> None:
    """All that `play` and `replay` ask of a notation, besides its words."""
    position_text(kind, game)
    json.dumps(position_fields(kind, game))
    kind.notation.why_not(game.position, "?")


def _check_position(kind: Kind, game: Game, chance: random.Random, place: str) -> None:
    position, notation = game.position, kind.notation
    legal, numbers = position.legal_moves(), range(256**position.MOVE_BYTES)
    require(all(move in numbers for move in legal), f"a move does not fit MOVE_BYTES, {place}")
    words = [notation.word(position, move) for move in legal]
    require(len(set(words)) == len(legal), f"two legal moves have the same word, {place}")
    require(
        all(word.split() == [word] for word in words), f"a word is empty or has a space, {place}"
    )
    require(set(position.gains()) <= set(legal), f"a gain is not a legal move, {place}")
    for move in legal + chance.choices(range(max(*legal, 255) + 1), k=_NUMBERS_TRIED):
        agree = bool(position.allows(move)) == (move in legal)
        require(agree, f"allows and legal_moves differ on move {move}, {place}")
    before = copy.deepcopy(vars(position))
    for move, word in zip(legal, words, strict=True):
        position.apply(move)
        position.take_back(move)
        changed = [name for name, value in vars(position).items() if value != before.get(name)]
        require(not changed, f"taking back {word} leaves {', '.join(changed)} changed, {place}")
