"""Taps and drags, on the table and on every other screen."""

import random

import pytest

from builds import core
from engine.game import Game
from pybadge_solitaire.bench.wasm import WasmBoard
from pybadge_solitaire.drive.contents import compiled, linked_files, source_files
from pybadge_solitaire.games.kinds import KINDS, kind_named
from pybadge_solitaire.guest.probe import STEP_MS
from pybadge_solitaire.notation.cards import card_name
from pybadge_solitaire.sim.boards import BUTTONS
from pybadge_solitaire.sim.driver import Driver
from pybadge_solitaire.sim.machine import Machine
from pybadge_solitaire.sim.script import run_script
from rig import (
    ACES_HIGH,
    PYRAMID,
    ROOT,
    SAVE,
    Board,
    case_name,
    command,
    every_game,
    files,
    line,
    played,
    save_file,
    saved,
    sealed,
    wins,
)
from solitaire.device.settings import ANIMATION, BRIGHTNESS
from solitaire.pointer.areas import NEAR
from solitaire.pointer.labels import named_buttons
from solitaire.pointer.places import Places
from solitaire.pointer.pointer import CANCEL, DOWN, MOVE, UP
from solitaire.scene import CARD_HEIGHT, is_card

KLONDIKE, FREECELL, GOLF = map(kind_named, ("klondike", "freecell", "golf"))


def places(board):
    return Places(board.app.director.table.controls)


def at(point):
    return "{},{}".format(*point)


def middle(area):
    return at((area[0] + area[2] // 2, area[1] + area[3] // 2))


def label(board, button, asking=False):
    targets = named_buttons(board.app.director.screen, asking)
    return next(f"tap:{middle(a)}" for a, presses in targets if presses[0] == BUTTONS.index(button))


def bar(board, words):
    screen = board.app.director.screen
    bars = screen.choices if hasattr(screen, "choices") else screen.rows.bars
    found = next(each for each in bars if each.text.removeprefix("Ⓐ ") == words)
    return f"tap:{found.x + 20},{found.y + 5}"


def ask(board, name):
    board.pointer().ask(name)
    board.settle()
    return board


def opened(item, **where):
    board = ask(Board.at(**where), "menu")
    return tap_item(board, item)


def tap_item(board, item):
    """Of the menu, on either level."""
    if item not in board.look()["items"]:
        board.do(bar(board, "More") if "More" in board.look()["items"] else label(board, "B"))
    return board.do("wait:400 " + bar(board, item))


def words_for(board, move, by_drag):
    view = places(board)
    if move in view.layout.STOCK_MOVES:
        return "tap:stock"
    spot = next(spot for spot, moves in view.controls.cursor.spots if move in moves)
    card = view.layout.lifted(spot, move)
    ways = view.ways(card)
    place = dict(ways)[move]
    target = card_name(place) if is_card(place) else middle(view.area(place))
    home = view.safe_way(card)
    if home and home[0] == move and not by_drag:
        return f"tap:{card_name(card)}"
    if by_drag or home:
        return f"drag:{card_name(card)}:{target}"
    return f"tap:{card_name(card)}" + f" tap:{target}" * (len(ways) > 1)


def play_by_touch(board, kind, win):
    game, used = Game(kind.rules, win.deal), set()
    for number, word in enumerate(win.words):
        move = kind.notation.parse(game, word)
        game.play(move)
        words = words_for(board, move, number % 2)
        used.add(words.partition(":")[0])
        for _ in range(2):  # the stock may warn first
            if len(board.look()["moves"]) == number:
                run_script(board, Driver(board), words + " wait:300" * (not game.position.won()))
                board.settle()
        assert board.look()["moves"] == list(game.moves), (number, word, words)
    assert board.look()["won"] and used == {"tap", "drag"}


@pytest.mark.parametrize("kind", [k for k in KINDS if not k.table.ONE_TAP], ids=case_name)
def test_a_game_is_won_by_touch_alone(kind):
    win = min(wins(kind), key=lambda each: len(each.words))
    play_by_touch(Board.at(kind, win.deal), kind, win)


def test_the_linked_build_is_played_by_touch_too():
    board, win = Machine(linked_files(source_files())).power_on(), wins(PYRAMID)[0]
    Driver(board).begin(PYRAMID, win.deal)
    assert "resident" in board.interpreter.modules
    play_by_touch(board, PYRAMID, win)
    assert ask(board, "menu").look()["screen"] == "menu"


HOST = """
from solitaire.pointer.pointer import Pointer

class Host:
    def __init__(self, app, touches):
        self.app, self.pointer, self.touches, self.steps = app, Pointer(app), touches, 0

    def __getattr__(self, name):
        return getattr(self.app, name)

    def step(self):
        self.steps += 1
        while self.touches and self.touches[0][0] < self.steps:
            self.pointer.touch(*self.touches.pop(0)[1:])
        self.pointer.step()
"""


@pytest.mark.full  # the browser's tests run it there too
def test_it_runs_on_micropython_beside_the_compiled_build():
    """Touches that are made on the simulator are made again there, at the same steps."""
    board, touches = Board.at(), []
    pointer, began = board.pointer(), board.clock - 2000
    queue = pointer.touch

    def record(*event):
        touches.append(((board.clock - began) // STEP_MS, *event))
        queue(*event)

    pointer.touch = record
    board.do("tap:80,5 drag:3C:110,12 wait:400")
    for item, words in (("Settings", "tap:150,23"), ("Deal by number", "drag:25,50:25,24")):
        board.do(label(board, "START") + " wait:400").do(bar(board, "More") + " wait:400")
        board.do(bar(board, item))
        board.do(f"wait:400 {words} tap:20,5 wait:400 tap:60,5 wait:400")
    for number, word in enumerate(line(PYRAMID, 1)[:8]):
        board.do(words_for(board, PYRAMID.notation.parse(board.game, word), number % 2))
    # As on the page, it has its own copies of the modules that it imports.
    sources = {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for pattern in ("pointer/*.py", "device/*.py", "controls/*.py", "scene.py", "words.py")
        for path in (ROOT / "lib/solitaire").glob(pattern)
    }
    code = files()["code.py"] + f"{HOST}\napp = Host(app, {touches})\n".encode()
    save = save_file(sealed(saved(), 1))
    drive = files() | compiled(sources) | {"code.py": code, SAVE: save}
    with WasmBoard(drive) as small:
        small.power_on().run(board.clock - began + 500)
        assert small.look()["moves"] == list(board.game.moves) and len(board.game.moves) == 8


def test_no_board_is_given_the_pointer():
    for drive in (files(source=True), files(), core()):
        assert not [path for path in drive if "pointer" in path]
    assert not [p for p, code in files(source=True).items() if b"solitaire.pointer" in code]


def test_a_card_with_no_move_says_why():
    board = Board.at().do("tap:3C")
    pyramid = board.game.position.pyramid
    assert board.do(f"tap:{card_name(pyramid[0])}").message.endswith(" is covered")
    assert board.do("tap:147,50").message.endswith(" is out of play")
    view = places(board)
    idle = next(spot for spot, moves in view.controls.cursor.spots if not moves)
    assert board.do(f"tap:{card_name(idle)}").message == view.layout.excuse(idle)
    assert len(board.game.moves) == 1
    assert Board.at(KLONDIKE).do("tap:145,39").message == "That card is face down"


def test_a_double_tap_is_one_move():
    word = line(GOLF, wins(GOLF)[0].deal)
    first = next(number for number, each in enumerate(word) if each != "turn")
    board = Board.at(GOLF, wins(GOLF)[0].deal, word[:first])
    board.do(f"tap:{word[first]} tap:{word[first]}")
    assert len(board.game.moves) == first + 1 and not board.table.controls.prompt.loud
    board = Board.at(ACES_HIGH, 1)
    while board.table.controls.gains:
        board.do("A")
    made = len(board.game.moves)
    assert len(board.do("tap:15,20 tap:15,20").game.moves) == made + 1


def choice_in(board):
    view = places(board)
    return [s for s, moves in view.controls.cursor.spots if len(moves) > 1 and not view.safe_way(s)]


def test_several_places_show_until_one_is_tapped_or_a_button_is_pressed():
    board = next(filter(choice_in, (Board.at(FREECELL, deal) for deal in range(1, 9))))
    card = choice_in(board)[0]
    count, word = len(board.table.group), f"tap:{card_name(card)}"
    assert board.do(word).message.startswith("Tap a place") and not board.game.moves
    assert len(board.table.group) == count + len(places(board).ways(card))
    assert len(board.do("RIGHT").table.group) == count
    board.do(f"{word} tap:64,12")  # any empty cell
    assert board.game.position.cells[0] == [card] and len(board.table.group) == count


def test_a_drop_is_exact_and_a_near_miss_is_forgiven():
    board = Board.at()
    view = places(board)
    cards = board.do("drag:3C:110,12").image().crop((0, 0, 160, 107)).tobytes()
    wrong = next(s for s, moves in view.controls.cursor.spots[::-1] if not moves)
    assert board.message == "3♣ cannot go there" and not board.game.moves
    assert "does not go with" in board.do(f"drag:3C:{card_name(wrong)}").message
    assert board.image().crop((0, 0, 160, 107)).tobytes() == cards
    x, y, width, _ = view.area(view.ways(view.controls.cursor.spot())[0][1])
    board.do(f"drag:{card_name(view.controls.cursor.spot())}:{x + width + 3},{y + 15}")
    assert board.game.moves == played(PYRAMID, 1, "3C+TS").moves


def test_a_drop_on_the_discards_names_the_card_that_was_dragged():
    board = Board.at().do("tap:3C wait:400")
    while not board.table.controls.gains:
        board.do("B")
    card = next(s for s, _ in board.table.controls.cursor.spots if places(board).ways(s))
    assert board.do(f"drag:{card_name(card)}:147,50").message.endswith(" cannot go there")


def test_a_drop_anywhere_below_a_column_is_on_that_column():
    board = Board.at(KLONDIKE, 2)
    view = places(board)
    card, move, (x, y, _, height) = next(
        (spot, move, view.area(place))
        for spot, _ in view.controls.cursor.spots
        for move, place in view.ways(spot)
        if not view._shelf(place)
    )
    assert y + height + CARD_HEIGHT + NEAR < 127
    assert list(board.do(f"drag:{card_name(card)}:{x + 5},127").game.moves) == [move]


def test_a_tap_just_past_no_is_not_yes():
    board = opened("New deal", words="3C+TS")
    (x, y, width, _), _ = named_buttons(board.table, True)[0]
    board.do(f"wait:400 tap:{x + width + 3},{y + 3}")
    assert board.game.deal == 1 and not board.look()["asking"]


def test_a_press_or_a_cancel_puts_a_dragged_card_back():
    board = Board.at()
    before, start = board.image().tobytes(), places(board).middle(board.table.controls.prompt.spot)
    for ending in ("cancel", "A"):
        board.pointer().touch(DOWN, *start)
        board.pointer().touch(MOVE, 120, 30)
        board.settle()
        assert board.image().tobytes() != before
        if ending == "cancel":
            board.pointer().touch(CANCEL, 0, 0)
            board.settle()
            assert board.image().tobytes() == before
    board.do("A").pointer().touch(UP, 120, 30)
    board.settle()
    assert (
        len(board.game.moves) == 1 and board.table.cards.stage.piles == board.table.controls.piles
    )


def test_a_chore_is_tapped_on_its_prompt():
    win = wins(FREECELL)[0]
    board = Board.at(FREECELL, win.deal, win.words[:-3])
    assert board.table.controls.cursor.offer
    assert board.do(label(board, "A")).game.position.won()


def test_the_stock_warns_as_b_does():
    board = Board.at(ACES_HIGH, 1)
    while not board.table.controls.gains:
        board.do("B")
    made = len(board.game.moves)
    assert board.do("tap:stock").message.startswith("Discard first?")
    assert len(board.game.moves) == made
    assert len(board.do("wait:300 tap:stock").game.moves) == made + 1


@pytest.mark.parametrize("kind", [PYRAMID, ACES_HIGH], ids=["one row", "several"])
def test_keys_and_questions_are_tapped(kind):
    board = Board.at(kind)
    board.do(label(board, "B") + " wait:400")
    board.do(label(board, "B") + " wait:400")
    made = len(board.game.moves)
    assert len(board.do(label(board, "SELECT")).game.moves) == made - 1
    for answer, kept in (("A", True), ("RIGHT", False)):
        board.do("wait:400 " + label(board, "START"))
        assert board.do("wait:400 " + bar(board, "New deal")).look()["asking"]
        board.do("wait:400 " + label(board, answer, True))
        assert (board.game.deal == 1) == kept and not board.look()["asking"]


def test_settings_pages_and_digits_are_tapped():
    board = opened("Settings")
    rows, level = board.app.director.screen.rows, board.settings[BRIGHTNESS]
    y = {each.text: each.y + 5 for each in rows.bars}
    assert board.do(f"tap:133,{y['Brightness']}").settings[BRIGHTNESS] == level - 1
    assert board.do(f"tap:152,{y['Brightness']}").settings[BRIGHTNESS] == level
    assert not board.do(f"tap:20,{y['Animation']}").settings[ANIMATION]
    assert board.do("tap:20,5").screen == "menu"
    tap_item(board, "Rules").do("tap:140,60 drag:120,60:40,60")
    assert board.app.director.screen.index == 2
    assert board.do(label(board, "LEFT")).app.director.screen.index == 1
    board.do(label(board, "B"))
    tap_item(board, "Deal by number").do("tap:112,50 tap:112,50 tap:90,72")
    assert board.do("drag:25,50:25,24 " + label(board, "A")).game.deal == 200_911


def test_the_games_list_scrolls_and_its_rows_are_tapped():
    board = opened("Switch game").do("drag:40,70:40,16")
    board.do(bar(board, "Golf"))
    assert board.screen == "games"
    assert board.do(bar(board, "Golf")).player.kind == GOLF.index


def test_a_round_is_started_and_its_scorecard_is_tapped():
    board = opened("Rounds")
    y = bar(board, "By number").partition(",")[2]
    assert board.do(f"tap:152,{y}").look()["number"] == 2
    board.do(bar(board, "By number"))
    assert board.look()["round"]["number"] == 2
    tap_item(ask(board, "menu"), "Rounds")
    assert board.do("wait:400 " + bar(board, "Scorecard")).screen == "scorecard"
    assert board.do("tap:60,18").screen == "table"


def test_the_result_keeps_its_pause_and_show_me_is_tapped():
    board = Board.at(words="3C+TS").choose("Give up").do("RIGHT A")
    board.do(bar(board, "Next deal"))
    assert board.game.moves
    board.do("wait:500 " + bar(board, "More"))
    assert board.do(label(board, "B")).shows("Next deal")
    board.do(bar(board, "More"))
    board.do("wait:500 " + bar(board, "Show me"))
    assert board.screen == "showing"
    assert not board.do(label(board, "A")).app.director.screen.playing
    assert board.do(label(board, "RIGHT")).app.director.screen.game.moves
    board.do(label(board, "B"))
    assert not board.do("wait:500 " + bar(board, "Retry")).game.moves


@pytest.mark.parametrize("item", ["Rules", "New deal", "Hint"])
def test_hint_and_menu_are_reached_from_anywhere_and_undo_only_at_the_table(item):
    board = opened(item, words="3C+TS")
    assert bool(ask(board, "undo").game.moves) == (item == "Rules")
    assert ask(board, "menu").screen == "menu"
    made = board.game.moves
    assert ask(board, "undo").screen == "menu" and board.game.moves == made
    assert ask(tap_item(board, "Settings"), "undo").screen == "settings"
    assert board.game.moves == made
    assert ask(board, "hint").message.startswith("This wins")


@every_game
def test_random_touches_among_random_presses_break_nothing(kind, size):
    board, chance = Board.at(kind), random.Random(kind.index)
    pointer = board.pointer()
    for _ in range(size(120, 5000)):
        roll, point = chance.random(), (chance.randrange(-5, 165), chance.randrange(-5, 133))
        if roll < 0.15:
            board.driver.tap(chance.choice(BUTTONS))
        elif roll < 0.2:
            pointer.ask(chance.choice(["undo", "menu"]))
        elif roll < 0.6:
            pointer.touch(DOWN, *point)
            pointer.touch(UP, *point)
        else:
            for phase in chance.choice([[DOWN, MOVE], [MOVE], [UP], [UP], [CANCEL]]):
                pointer.touch(phase, *point)
                point = chance.randrange(160), chance.randrange(128)
        board.run(chance.choice([10, 30, 320]))
    ask(board, "undo")
    if board.table and board.table.cards:
        assert not board.table.cards.frames.group.hidden
    if board.table is board.app.director.screen:
        assert board.table.cards.stage.piles == board.table.layout.piles()
    assert not board.crashes and not pointer.busy()


@pytest.mark.parametrize(
    ("game", "script", "why"),
    [
        ("pyramid", "tap:1X", "not a card"),
        ("pyramid", "tap:160,5", "off the screen"),
        ("pyramid", "drag:3C", "two places"),
        ("pyramid", "START tap:3C", "not the table"),
        ("freecell", "tap:stock", "no stock"),
    ],
)
def test_a_bad_touch_is_refused_in_one_line(game, script, why):
    assert command("play", "--game", game, "--deal", 1, "--script", script).refused("word", why)
