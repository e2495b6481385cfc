"""Every screen, and a film of real play, reached through the buttons."""

from collections.abc import Iterator

from PIL import Image

from engine.game import Game
from engine.round import DEALS
from pybadge_solitaire.bench.plays import greedy_play, winning_plays
from pybadge_solitaire.drive.contents import drive_files
from pybadge_solitaire.games.kinds import KINDS, Kind, kind_named
from pybadge_solitaire.games.solving import finish, solve
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.machine import Machine
from pybadge_solitaire.sim.script import run_script

FRAME_MS = 40
ROUND_SCREENS = ("a round's result", "scorecard", "finish")


def _best_line(kind: Kind, deal: int) -> list[int]:
    search = kind.solver(Game(kind.rules, deal))
    finish(search.advise())
    return list(search.line)


def screens() -> Iterator[tuple[str, Machine]]:
    """The same machine each time, showing the screen that is named."""
    machine = Machine(drive_files(source=True), seed=1).power_on()
    for name in _visit(machine, Driver(machine)):
        if name != "cascade":
            machine.settle()
        yield name, machine


def _visit(machine: Machine, driver: Driver) -> Iterator[str]:
    pyramid, aces_high = kind_named("pyramid"), kind_named("aces-high")
    yield "first start"
    driver.press("A")
    yield "buttons"
    driver.begin(pyramid, 69).play(_best_line(pyramid, 69))
    machine.run(2000)
    yield "cascade"
    machine.settle()
    yield "won"
    driver.begin(pyramid, 617).play(_best_line(pyramid, 617)[:11])
    driver.choose("Hint")
    yield "pyramid"
    driver.choose("New deal")
    yield "leaving"
    run_script(machine, driver, "B START")
    yield "menu"
    for item in (
        "Cards turned",
        "Settings",
        "Statistics",
        "Deal by number",
        "Credits",
    ):
        driver.choose(item)
        yield item
        driver.press("B")
    driver.choose("Rules")
    run_script(machine, driver, "RIGHT RIGHT")
    yield "layout"
    driver.press("A")
    yield "a move"
    driver.press("START")
    driver.begin(pyramid, 1).play(greedy_play(pyramid, 1)[1])
    yield "dead end"
    driver.take_choice("More")
    yield "in full"
    driver.begin(pyramid, 222).play(greedy_play(pyramid, 222)[1][:-6])
    yield "cleared"
    driver.play(greedy_play(pyramid, 222)[1][-6:])
    yield "good ending"
    driver.begin(aces_high, 530161).play(greedy_play(aces_high, 530161)[1])
    yield "aces-high ending"
    driver.begin(aces_high, 18).play(_best_line(aces_high, 18)[:27])
    yield "aces-high"
    driver.begin(aces_high, 999_999)
    run_script(machine, driver, "deal " * 11 + "B")
    yield "warning"
    for kind in KINDS[2:]:
        deal, moves = (winning_plays(kind, 1) or [greedy_play(kind, 1)])[0]
        driver.begin(kind, deal).play(moves[: len(moves) // 3])
        yield kind.name
    driver.choose("Switch game")
    yield "Switch game"
    driver.press("START")
    yield from _round(machine, driver.begin_round(1))


def _round(machine: Machine, driver: Driver) -> Iterator[str]:
    """Every third deal is played carelessly."""
    for place in range(1, DEALS + 1):
        kind, game = driver.game()
        if place % 3:
            driver.play(solve(kind, game, "score").line)
        else:
            driver.play(greedy_play(kind, game.deal or 0)[1])
        if place == 5:
            yield ROUND_SCREENS[0]
        machine.settle()
        run_script(machine, driver, "wait:600 A")
        if place in (5, DEALS):
            yield ROUND_SCREENS[1 if place == 5 else 2]


class _Camera(Machine):
    frames: list[Image.Image] | None = None

    def step(self) -> None:
        super().step()
        if self.frames is not None and self.clock % FRAME_MS == 0:
            self.frames.append(self.image())


def film() -> list[Image.Image]:
    """A whole game of Pyramid, then the start of Klondike, a frame every FRAME_MS."""
    camera = _Camera(drive_files(source=True), seed=1)
    driver = Driver(camera.power_on()).begin()
    camera.run(6000)  # past the making of the save file
    frames: list[Image.Image] = []
    for name, deal, moves in (("pyramid", 69, None), ("klondike", 1, 24)):
        kind = kind_named(name)
        driver.begin(kind, deal)
        camera.frames = frames
        camera.run(800)
        for move in _best_line(kind, deal)[:moves]:
            camera.run(240)
            driver.make_move(move)
        camera.settle()
        camera.run(800)
    return frames
