"""The real games that are measured, the same on every run."""

from collections.abc import Iterator
from itertools import count, islice
from typing import TYPE_CHECKING

from engine.game import MOST_MOVES, Game
from engine.games import SCORED
from engine.player import Player
from engine.round import DEALS
from engine.verdicts import UNKNOWN
from pybadge_solitaire.games.kinds import KINDS, Kind
from pybadge_solitaire.games.solving import board_search
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.sim.driver import Driver

if TYPE_CHECKING:
    from engine.position import Line

_MOST_IDLE = 80
_LONG_GAME = 250
_BEYOND_THE_BOOK = 530_161  # so nothing is known of it; in Aces High no search settles it
_DEALS_TRIED = 100  # for each win that is wanted

Play = tuple[int, "Line"]  # a deal and its moves


def greedy_play(kind: Kind, deal: int) -> Play:
    """A game that takes the first gain, or else the stock, to its end or its dead end.

    Where the stock comes round for ever, it also ends once that has long been all that it does.
    """
    game, idle = Game(kind.rules, deal), 0
    words: list[str] = []
    while not game.position.stuck() and idle < _MOST_IDLE:
        if len(words) == MOST_MOVES:
            raise UserError(
                f"{kind.name}'s gains go round for ever in deal {deal}"
                f" ({' '.join(words[-6:])} ...): a gain must bring the win nearer"
            )
        gains = game.position.gains()
        stock = [move for move in game.position.legal_moves() if move in kind.table.STOCK_MOVES]
        idle = 0 if gains else idle + 1
        if not (gains or stock or len(game.moves) < _MOST_IDLE):  # only shuffles may be left
            break
        move = (gains or stock or game.position.legal_moves())[0]
        words.append(kind.notation.word(game.position, move))
        game.play(move)
    return deal, game.moves


def long_play(kind: Kind, deal: int) -> Play:
    """Where the stock comes round for ever, a game of 250 moves: it is turned idly at first."""
    game, played = Game(kind.rules, deal), greedy_play(kind, deal)[1]
    circuit: list[int] = []
    while stock := [m for m in game.position.legal_moves() if m in kind.table.STOCK_MOVES]:
        game.play(stock[0])
        if circuit := list(game.moves[len(game.position.shortened(game.moves)) :]):
            break
    circuits = -(-max(0, _LONG_GAME - len(played)) // max(1, len(circuit)))
    return deal, game.position.line(circuit * circuits) + played


def stalling_plays(kind: Kind) -> Iterator[Play]:
    """Careless games, each as far as the move at which its table finds that play has stalled."""
    for deal in range(1, _DEALS_TRIED + 1) if kind.table.PROGRESS_SOLVER else ():
        game = Game(kind.rules, deal)
        table = kind.table(Player(kind.index, game))
        for move in long_play(kind, deal)[1]:
            game.play(move)
            if not game.position.stuck() and table.stall(game.position.gains()):
                yield deal, game.moves
                break


def winning_plays(kind: Kind, how_many: int) -> list[Play]:
    if not kind.has_solver:
        return []
    deals = range(1, _DEALS_TRIED * how_many + 1)
    plays = ((deal, board_search(kind, deal).line) for deal in deals)
    return list(islice((play for play in plays if play[1]), how_many))


def hard_deals(kind: Kind) -> Iterator[int]:
    """Those on which a hint gives up, though the book cannot tell it so beforehand."""
    deals = count(_BEYOND_THE_BOOK)
    return (deal for deal in deals if board_search(kind, deal).verdict == UNKNOWN)


def hardest_deal(kind: Kind) -> int:
    return next(hard_deals(kind)) if kind.has_solver else 1


def tour(driver: Driver) -> Iterator[str]:
    """Visit every screen, pausing on each. It starts and ends at the table of a game under way."""
    device = driver.device
    kind, game = driver.game()
    pages = {"Rules": 7, "Statistics": 2}
    turned = ["Cards turned"] if kind.table(Player(kind.index, game)).seen() else []
    for item in (*turned, "Settings", "Switch game", "Deal by number", "Credits", *pages):
        driver.choose(item)
        for _ in range(pages.get(item, 0)):
            driver.press("RIGHT")
            yield item
        yield item
        driver.press("B")
        yield "Menu"
    driver.press("A")
    driver.press("A")
    yield "Reset stats"
    driver.press("B")
    reset = ["Reset score"] if kind.index == SCORED else []
    for item in ("Hint", "Back to a win", *reset, "Restart", "New deal"):
        driver.choose(item)
        device.settle()
        yield item
        seen = device.look()
        if seen["screen"] != "table" or seen["asking"]:
            driver.press("START")


def short_round(driver: Driver) -> Iterator[str]:
    """Visit the screens of a round, leaving each deal after one turn. It ends at a table."""
    driver.begin(KINDS[SCORED]).choose("Rounds")
    yield "Rounds"
    driver.agree_to("Next round")
    for place in range(1, DEALS + 1):
        yield "A round's deal"
        driver.press("B")
        driver.agree_to("New deal")
        yield "Scorecard" if place < DEALS else "Finish"
        driver.press("A")
    yield "Scorecard"
    driver.press("B")
    yield "Rounds"
    driver.press("START")
