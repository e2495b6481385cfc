"""A game on the simulated board, through the buttons: its table, its pages and its save."""

import random

from engine.cards import NO_CARD
from pybadge_solitaire.bench.plays import greedy_play, tour
from pybadge_solitaire.checks.problem import require
from pybadge_solitaire.checks.text import check_text
from pybadge_solitaire.drive.contents import Files
from pybadge_solitaire.games.kinds import Kind
from pybadge_solitaire.grading.fingerprints import GAMES_FOLDER
from pybadge_solitaire.guest import probe
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.machine import Machine

_MOST_MOVES = 60
_RANDOM_PRESSES = 80
_BUTTONS = ("LEFT", "RIGHT", "RIGHT", "UP", "DOWN", "A", "A", "B", "SELECT")
_UNTIL_IT_SAVES_MS = 6000


def _switched_on(files: Files) -> tuple[Machine, Driver]:
    machine = Machine(files, seed=1).power_on()
    return machine, Driver(machine).begin()


def check_table(kind: Kind, files: Files) -> str:
    machine, driver = _switched_on(files)
    machine.clock += _UNTIL_IT_SAVES_MS
    moves = greedy_play(kind, 1)[1][:_MOST_MOVES]
    driver.begin(kind, 1)
    for move in moves:
        _check_layout(machine)
        driver.make_move(move)
    machine.settle(probe.SAVING)
    machine.power_on().settle()
    require(list(machine.look()["moves"]) == list(moves), "the game is not resumed from its save")
    driver.begin(kind, 2)
    for button in random.Random(1).choices(_BUTTONS, k=_RANDOM_PRESSES):
        driver.press(button)
        machine.settle()
        if machine.look()["screen"] == "table":
            _check_layout(machine)
    return f"{len(moves)} moves, a restart and {_RANDOM_PRESSES} random presses"


def _check_layout(machine: Machine) -> None:
    layout = machine.app.director.table.layout
    cards = sorted(card for pile in layout.piles() for card in pile.cards if card != NO_CARD)
    count = len(layout.position.PACK)
    require(cards == list(range(count)), f"piles does not hold each of the {count} cards once")
    legal = layout.position.legal_moves()
    offered = {move for _, moves in layout.spots(layout.position.choices()[0]) for move in moves}
    require(offered <= set(legal), "spots offers a move that is not legal")
    require(set(legal) <= offered | set(layout.STOCK_MOVES), "spots leaves out a legal move")
    check_text(machine)


def check_pages(kind: Kind, files: Files) -> str:
    path = f"{GAMES_FOLDER}{kind.stem}.txt"
    require(path in files, f"{path} is missing")
    pages = files[path].count(b"\n# ") + 1
    machine, driver = _switched_on(files)
    driver.begin(kind, 1).choose("Rules")
    for _ in range(pages):
        machine.settle()
        check_text(machine)
        driver.press("RIGHT")
    driver.press("START")
    driver.begin(kind, 1).play(greedy_play(kind, 1)[1][:2])
    for _ in tour(driver):
        machine.settle()
        check_text(machine)
    return f"{pages} pages of rules, and the menu's screens"
