"""What the tests share: decks to order, a board to play, and the command."""

import contextlib
import functools
import io
import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from engine.game import Game
from engine.player import MOST_GAMES, Player
from engine.records import GameRecord
from pybadge_solitaire import cli
from pybadge_solitaire.bench.plays import greedy_play, winning_plays
from pybadge_solitaire.drive.contents import drive_files
from pybadge_solitaire.games.kinds import KINDS, kind_named
from pybadge_solitaire.games.report import legal_words
from pybadge_solitaire.grading.book_file import unpack
from pybadge_solitaire.guest import probe
from pybadge_solitaire.notation.cards import parse_card
from pybadge_solitaire.sim.boards import MODELS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.machine import Machine
from pybadge_solitaire.sim.script import run_script
from solitaire.device.settings import DEFAULTS, NEW_DEALS, WELCOMED
from solitaire.saving import record
from solitaire.words import UNGRADED

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/data"
PYRAMID, ACES_HIGH = kind_named("pyramid"), kind_named("aces-high")
SAVE = "solitaire.sav"


def sampled(*values, taken):
    """A case for `parametrize`. If it is not taken, it runs only with --full."""
    return pytest.param(*values, marks=() if taken else pytest.mark.full)


def is_variant(kind):
    """Of an earlier game, whose rules, table and solver it shares."""
    return any(other.module == kind.module for other in KINDS[: kind.index])


def case_name(value):
    return getattr(value, "name", None)


def _every(kinds):
    """Spider's games are long, so without --full two suits stand for all three."""
    cases = [sampled(kind, taken=kind.name not in ("spider-1", "spider-4")) for kind in kinds]
    return pytest.mark.parametrize("kind", cases, ids=case_name)


def _with_book(*suffixes):
    folder = ROOT / "lib/solitaire/games"
    return [k for k in KINDS if any((folder / f"{k.stem}.{end}").exists() for end in suffixes)]


every_game = _every(KINDS)
every_solver = _every(kind for kind in KINDS if kind.has_solver)
every_book, every_graded_book = _every(_with_book("book", "wins")), _every(_with_book("book"))
every_family = pytest.mark.parametrize(
    "kind", [sampled(kind, taken=not is_variant(kind)) for kind in KINDS], ids=case_name
)


def every_game_in_full(*otherwise):
    """For a test of shared code: the games named, or with --full all."""
    cases = [sampled(kind, taken=kind.name in otherwise) for kind in KINDS]
    return pytest.mark.parametrize("kind", cases, ids=case_name)


files = functools.cache(drive_files)


@dataclass
class Line:
    kind: object
    deal: int
    score: int | None
    words: list[str]
    points: int | None = None


def _rows(name):
    return [row.split() for row in (DATA / name).read_text().splitlines() if row[0] != "#"]


LINES = [
    Line(kind_named(game), int(deal), None if score == "-" else int(score), words)
    for name in ("winning-lines.txt", "more-winning-lines.txt", "freecell-winning-lines.txt")
    for game, deal, score, *words in _rows(name)
] + [
    Line(kind_named(game), int(deal), None, words, int(points))
    for game, deal, points, *words in _rows("spider-winning-lines.txt")
]
SPIDER_CORNERS = [
    Line(kind_named(game), int(deal), None, words, int(points))
    for game, deal, points, *words in _rows("spider-positions.txt")
]


def line(kind, deal):
    return next(each.words for each in LINES if (each.kind, each.deal) == (kind, deal))


@functools.cache
def wins(kind):
    """A game's known winning lines, or else one from its solver."""
    found = [win for win in LINES if win.kind == kind]
    for deal, moves in [] if found else winning_plays(kind, 1):
        position = Game(kind.rules, deal).position
        words = kind.notation.words(position, moves)
        found.append(Line(kind, deal, position.score(), words))
    return found or pytest.skip(f"{kind.name} has no winning line and no solver")


def greedy_words(kind, deal):
    return kind.notation.words(Game(kind.rules, deal).position, greedy_play(kind, deal)[1])


@functools.cache
def lost_deal(kind):
    """One beyond the books, on which taking the first gain comes to a dead end."""
    for deal in range(999_990, 0, -1):
        position = played(kind, deal, greedy_words(kind, deal)).position
        if position.stuck() and not position.won():
            return deal
    raise AssertionError("every deal is won")


@functools.cache
def grades(kind):
    """Of the deals in a game's book."""
    graded, ungraded = (ROOT / f"lib/solitaire/games/{kind.stem}.{end}" for end in ("book", "wins"))
    if ungraded.exists():
        return dict.fromkeys(unpack(ungraded.read_bytes(), 1), UNGRADED)
    return unpack(graded.read_bytes()) if graded.exists() else {}


def in_book(kind, deal):
    return deal in grades(kind)


def deck(**cards_from):
    """A deck with named cards at given places, as in deck(at21="KS 6H"), the rest in order."""
    placed = {}
    for start, names in cards_from.items():
        placed.update(enumerate(map(parse_card, names.split()), int(start[2:])))
    rest = iter(card for card in range(52) if card not in placed.values())
    return bytes(placed[place] if place in placed else next(rest) for place in range(52))


def played(kind, start, words=""):
    game = Game(kind.rules, start) if isinstance(start, int) else Game(kind.rules, deck=start)
    for word in words.split() if isinstance(words, str) else words:
        move = kind.notation.parse(game, word)
        game.undo() if move is None else game.play(move)
    return game


def legal(kind, game):
    return set(legal_words(kind, game))


def saved(kind=PYRAMID, deal=1, words="", total=0):
    """A record, not yet sealed."""
    player = Player(kind.index, played(kind, deal, words))
    player.total = total
    return packed(player, welcomed())


def welcomed():
    settings = bytearray(DEFAULTS)
    settings[WELCOMED] = 1
    settings[NEW_DEALS : NEW_DEALS + MOST_GAMES] = bytes(MOST_GAMES)
    return settings


TALLY = ("played", "won", "unaided", "streak", "best_streak", "best_score")


def tally(player, kind=PYRAMID):
    return [getattr(GameRecord(player, kind.index), name) for name in TALLY]


def set_record(player, kind, *tally, **others):
    record = GameRecord(player, kind.index)
    vars(record).update(zip(TALLY, tally, strict=False), **others)
    record.store()


def packed(player, settings):
    body = bytearray(record.LONGEST)
    record.pack(player, settings, body)
    return body[: record.length(body)]


def untimed(body):
    """With the clock of a game that has just been dealt."""
    body[record.GAMES_AT : record.GAMES_AT + 4] = (1).to_bytes(4, "little")
    return body


def sealed(body, sequence):
    return bytes(record.seal(bytearray(body), sequence))


def save_file(*records, first_slot=0):
    data = bytearray(b"\xff") * record.FILE_SIZE
    for slot, each in enumerate(records, first_slot):
        at = (slot % record.SLOTS + 1) * record.STRIDE
        data[at : at + len(each)] = each
    return bytes(data)


class _Deliberate(Driver):
    """Its scripts never double tap."""

    def tap(self, button, hold_ms=0):
        self.get_ready(button)
        super().tap(button, hold_ms)


class Board(Machine):
    """A simulated board with a driver attached."""

    def __init__(self, extra=None, model="pybadge", seed=1):
        contents = {**files(source=True), **(extra or {})}
        contents = {path: data for path, data in contents.items() if data is not None}
        super().__init__(contents, MODELS.get(model) or model, seed)
        self.driver = _Deliberate(self)

    @classmethod
    def at(cls, kind=PYRAMID, deal=1, words="", total=0, **options):
        """Switched on long enough ago to save, at a position."""
        save = save_file(sealed(saved(kind, deal, words, total), 1))
        return cls({SAVE: save}, **options).restart()

    def restart(self):
        self.power_on().settle()
        self.clock += 5000
        return self

    def do(self, script):
        run_script(self, self.driver, script if isinstance(script, str) else " ".join(script))
        self.settle()
        return self

    def begin(self):
        self.driver.begin()
        return self

    def choose(self, item):
        if item == "Reset stats":
            return self.choose("Statistics").do("A")
        self.driver.choose(item)
        self.settle()
        return self

    def take(self, choice):
        self.driver.take_choice(choice)
        self.settle()
        return self

    def finish_saving(self):
        self.settle(probe.SAVING)
        return self

    @property
    def player(self):
        return self.app.session.player

    @property
    def settings(self):
        return self.app.session.settings

    @property
    def game(self):
        return self.player.game

    @property
    def table(self):
        return self.app.director.table

    @property
    def busy(self):
        return probe.busy(self.app, probe.MOVING)

    @property
    def message(self):
        return " ".join(self.look()["message"].split())

    @property
    def screen(self):
        return self.look()["screen"]

    def shows(self, words):
        return any(words in text for text in self.text())

    def state(self):
        """All that is saved, but for the clock."""
        return bytes(untimed(packed(self.player, self.settings)))

    def tally(self, kind=PYRAMID):
        return tally(self.player, kind)


def with_neighbours(save, alignment=5):
    """A board whose save file starts that many sectors into an erase block."""
    board = Board()
    padding = 8 + (alignment - board.drive.free_sectors()[0]) % 8
    board.drive.copy_in(
        {"notes.txt": b"n" * record.SECTOR * padding, SAVE: save, "diary.txt": b"Dear diary" * 500}
    )
    assert board.drive.entry(SAVE).sectors[0] % 8 == alignment
    return board


def luminance(colour):
    """WCAG's, of what is left of a colour in RGB565."""
    total = 0
    for shift, bits, weight in ((19, 5, 0.2126), (10, 6, 0.7152), (3, 5, 0.0722)):
        most = (1 << bits) - 1
        level = (colour >> shift & most) / most
        total += weight * (level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4)
    return total


def contrast(light, dark):
    return (luminance(light) + 0.05) / (luminance(dark) + 0.05)


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def objects(self):
        assert self.status == 0, self.err
        return [json.loads(row) for row in self.out.splitlines()]

    def refused(self, *words):
        return self.status == 2 and self.err.count("\n") == 1 and all(w in self.err for w in words)


def command(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = cli.main([str(argument) for argument in arguments])
    return Result(status, out.getvalue(), err.getvalue())


def tree(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def fingerprint_record(name):
    """What `book` writes beside a file that it makes for the shipped rules."""
    shipped = json.loads((ROOT / "lib/solitaire/games/fingerprints.json").read_bytes())
    return json.dumps({name: shipped[name]}, indent=2).encode() + b"\n"
