"""A press that was meant for one screen never acts on the next."""

import functools
import random

import pytest

from awkward import AWKWARD
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.sim.boards import BUTTONS
from pybadge_solitaire.sim.finger import Finger
from rig import (
    PYRAMID,
    SAVE,
    Board,
    command,
    every_game_in_full,
    greedy_words,
    line,
    played,
    sampled,
    save_file,
    sealed,
    wins,
)
from solitaire.pointer.labels import named_buttons
from solitaire.pointer.places import Places
from solitaire.pointer.pointer import DOWN, UP
from solitaire.scene import is_card, shown_cards

GAPS_MS = (100, 180, 260, 330, 410, 490)
LOST = greedy_words(PYRAMID, 1)


def playing():
    return Board.at(deal=2, words="turn turn turn")


def between_deals():
    board = Board.at()
    board.driver.begin_round(1)
    board.do("B").driver.agree_to("New deal")
    return board


@functools.cache
def last_deal_of_a_round():
    board = between_deals()
    for _ in range(7):
        board.do("A B").driver.agree_to("New deal")
    return save_file(sealed(board.do("A B").state(), 1))


def finished():
    board = Board({SAVE: last_deal_of_a_round()}).restart()
    board.driver.agree_to("New deal")
    return board


def thinking(item):
    board = Board.at(deal=1, words=LOST[:12])
    board.driver.choose(item)
    return board


def broken():
    board = playing()
    board.crashes_are_fatal = False
    board.break_next_press()
    return board.do("LEFT")


def dark():
    board = Board.at()
    board.clock += 400_000
    return board.do("wait:50")


SCREENS = {
    "welcome": lambda: Board().restart(),
    "error": broken,
    "result": lambda: Board.at(words=LOST),
    "result on Retry": lambda: Board.at(words=LOST).take("More").do("RIGHT"),
    "result on Go back": lambda: Board.at(words=LOST).take("More").do("LEFT"),
    "result on More": lambda: Board.at(words=LOST).do("RIGHT"),
    "buttons": lambda: Board().restart().do("A"),
    "menu on More": lambda: playing().do("START UP"),
    "more of the menu": lambda: playing().choose("More"),
    "win": lambda: Board.at(deal=69, words=line(PYRAMID, 69)),
    "menu": lambda: playing().do("START"),
    "menu on New deal": lambda: Board.at(deal=2).do("START DOWN"),
    "question": lambda: playing().choose("New deal"),
    "question on Yes": lambda: playing().choose("New deal").do("RIGHT"),
    "changed settings": lambda: Board.at().choose("Settings").choose("New deals"),
    "switch at no cost": lambda: Board.at().choose("Switch game"),
    "resets": lambda: playing().choose("Statistics").do("A"),
    "scorecard": between_deals,
    "finish": finished,
    "menu on Redo": lambda: Board.at(words="3C+TS").do("SELECT").choose("Redo").do("SELECT START"),
    "table": Board.at,
    "dark": dark,
    "hint": lambda: thinking("Hint"),
    "going back": lambda: thinking("Back to a win"),
    **{
        item: lambda item=item: playing().choose(item)
        for item in ("Deal by number", "Switch game", "Rounds", "Cards turned", "Rules")
        + ("Statistics", "Settings", "Credits")
    },
}


def taps(board, button, count, gap_ms=130):
    for _ in range(count):
        board.set_button(button, True)
        board.run(40)
        board.set_button(button, False)
        board.run(gap_ms - 40)
    return board.do([])


def at_stake(board):
    game = board.game
    return board.player.total, board.tally()[0], bytes(game.moves), game.started


def touches(board, point, count, gap_ms):
    for _ in range(count):
        board.pointer().touch(DOWN, *point)
        board.run(40)
        board.pointer().touch(UP, *point)
        board.run(gap_ms - 40)
    return board.do([])


def ready(screen):
    board = SCREENS[screen]()
    board.run(510)
    assert bool(board.app.director.search) == (screen in ("hint", "going back"))
    return board


def showing(board):
    asking, is_dark = board.look().get("asking"), board.app.session.power.is_dark()
    return board.app.director.screen, asking, is_dark, bool(board.app.director.search)


def targets(board):
    """A point in each label, row and choice, and a few besides."""
    screen = board.app.director.screen
    named = named_buttons(screen, bool(board.look().get("asking")))
    points = [(x + width // 2, y + height // 2) for (x, y, width, height), _ in named]
    bars = screen.choices if hasattr(screen, "ending") else []
    points += [(bar.x + 9, bar.y + 5) for bar in bars]
    rows = getattr(screen, "rows", None)
    points += [(bar.x + 20, bar.y + 5) for bar in getattr(rows, "bars", ())]
    return points + [(12, 6), (60, 18), (12, 92), (136, 96)]


@pytest.mark.parametrize(
    "screen", [sampled(s, taken=n % 2 or s == "result") for n, s in enumerate(SCREENS)]
)
def test_a_double_tap_makes_no_move_and_costs_nothing_more_than_one_tap(screen, size):
    """Of every button and every touch that changes the screen."""
    chance, points = random.Random(screen), targets(ready(screen))
    if screen in ("table", "hint"):  # where each tap on the stock counts
        points.remove((12, 6))
    points = chance.sample(points, size(1, len(points)))
    for act, what in [(taps, each) for each in BUTTONS] + [(touches, each) for each in points]:
        once = ready(screen)
        before, was_playing = showing(once), screen == "table"
        act(once, what, 1, GAPS_MS[0])
        if was_playing and showing(once) == before:
            continue
        can_play = what in ("A", "B", "SELECT")
        for gap_ms in size(GAPS_MS[-1:] if can_play or act is touches else GAPS_MS[:1], GAPS_MS):
            twice = act(ready(screen), what, 2, gap_ms)
            assert at_stake(twice) == at_stake(once), (what, gap_ms)
            if once.screen == "table" and (can_play or (what == "START" and gap_ms < 250)):
                assert twice.screen == "table", (what, gap_ms)
                assert twice.message == once.message or not once.game.moves, (what, gap_ms)


def moves_from(board, point, count, gap_ms):
    """Those that the taps make, which are then taken back."""
    made = len(board.game.moves)
    moves = list(touches(board, point, count, gap_ms).game.moves[made:])
    board.do(["SELECT"] * len(moves) or "LEFT RIGHT").clock += 2000
    assert len(board.game.moves) == made
    return moves


@every_game_in_full("pyramid", "freecell", "golf")
def test_a_double_tap_on_any_card_makes_only_that_cards_move(kind, size):
    win, chance = wins(kind)[0], random.Random(kind.index)
    for made in chance.sample(range(len(win.words) - 2), size(1, 8)):
        board = Board.at(kind, win.deal, win.words[:made])
        view = Places(board.table.controls)
        cards = [card for pile in view.controls.piles for card in shown_cards(pile)]
        cards = sorted(filter(is_card, cards), key=lambda card: not view.ways(card))
        for card in cards[: size(3, None)]:
            view = Places(board.table.controls)  # they are new after any search
            point, own = view.middle(card), [[move] for move, _ in view.ways(card)]
            if not point or view.spot_at(point) != card:  # out of sight, or the stock
                continue
            once = moves_from(board, point, 1, GAPS_MS[0])
            for gap_ms in size(GAPS_MS[-1:], GAPS_MS):
                twice = moves_from(board, point, 2, gap_ms)
                is_choice = not once and len(own) > 1 and twice in own
                assert twice == once or is_choice, (made, card, gap_ms)


@pytest.mark.parametrize("gap_ms", [320, 490])
def test_a_double_tap_on_a_king_leaves_the_pair_beneath(gap_ms):
    board = Board.at(deal=134, words="turn turn")
    king = Places(board.table.controls).middle(board.game.position.waste[-1])
    assert touches(board, king, 2, gap_ms).game.position.left() == 51
    assert touches(board, king, 1, gap_ms).game.position.left() == 49


def test_a_tap_is_timed_by_when_it_happened_and_not_when_it_was_handled():
    board = Board.at(deal=134, words="turn turn")
    king, began = Places(board.table.controls).middle(board.game.position.waste[-1]), board.ticks()
    for after_ms in (0, 400):
        for phase in (DOWN, UP):
            board.pointer().touch(phase, *king, began + after_ms)
        board.run(900)
    assert board.game.position.left() == 51


def test_a_second_tap_that_strays_makes_no_move_on_a_new_deal():
    board = ready("result on Retry")
    retry = next(bar for bar in board.app.director.screen.choices if "Retry" in bar.text)
    for point in ((retry.x + 9, retry.y + 5), Finger(Board.at()).point("3C")):
        board.pointer().touch(DOWN, *point)
        board.pointer().touch(UP, *point)
        board.run(450)
    assert not board.do([]).game.moves and board.do("tap:3C").game.moves


@pytest.mark.parametrize(("first", "second"), [("5C", "8C"), ("8C", "5C")])
@pytest.mark.parametrize("gap_ms", [200, 700, 1400])
def test_tapping_both_cards_of_a_pair_is_one_move(first, second, gap_ms):
    board = Board.at(deal=69, words="turn 7H+6S turn")
    one, other = map(Finger(board).point, (first, second))
    message = touches(board, one, 1, gap_ms).message
    touches(board, other, 2, 100)
    assert board.game.moves == played(PYRAMID, 69, "turn 7H+6S turn 5C+8C").moves
    assert board.message == message


def test_tapping_a_card_and_then_its_only_place_is_one_move():
    board = Board.at(*AWKWARD[602])
    made, (queen, king) = len(board.game.moves), map(Finger(board).point, ("QH", "KS"))
    touches(board, queen, 1, 700)
    assert len(touches(board, king, 1, 700).game.moves) == made + 1


def test_the_stock_and_undo_take_every_quick_tap():
    for kind in (PYRAMID, kind_named("klondike")):
        board = Board.at(kind)
        assert len(touches(board, Finger(board).point("stock"), 4, 100).game.moves) == 4
        (x, y, _, _), _ = named_buttons(board.table)[-2]
        assert len(touches(board, (x + 9, y + 3), 3, 100).game.moves) == 1


def test_menus_take_a_second_press_after_a_glance():
    assert taps(Board.at(), "START", 2, gap_ms=300).screen == "table"
    assert taps(Board.at().choose("Rules").do("wait:600"), "START", 2, gap_ms=400).screen == "menu"


@pytest.mark.parametrize(("gap_ms", "screen"), [(100, "menu"), (490, "menu"), (510, "table")])
def test_a_double_tap_on_menu_only_opens_it(gap_ms, screen):
    board = Board.at()
    for _ in range(2):
        board.pointer().ask("menu")
        board.run(gap_ms)
    assert board.screen == screen


def test_a_repeat_that_waited_while_the_screen_loaded_is_ignored_too():
    board = Board.at(words=LOST).do("wait:600")
    board.set_button("A", True)
    board.step()
    board.clock += 500  # as on a board, where a change of screen is slow
    board.set_button("A", True)
    assert not board.do("wait:50").game.started and board.game.deal != 1


def test_the_same_button_acts_after_a_moment_or_after_another():
    assert taps(Board.at(words=LOST).do("wait:600 RIGHT"), "A", 2, gap_ms=510).game.started
    board = taps(playing().do("START"), "B", 1, gap_ms=50)
    assert len(taps(taps(board, "LEFT", 1, gap_ms=50), "B", 1).game.moves) == 4


def test_play_at_the_table_is_as_quick_as_the_player():
    assert len(taps(Board.at(), "B", 5, gap_ms=60).game.moves) == 5


def test_a_script_still_asks_for_a_hint_and_can_double_tap():
    (seen,) = command("play", "--deal", 2, "--script", "START A", "--json").objects
    assert any("This wins" in text for text in seen["text"])
    (seen,) = command("play", "--deal", 2, "--script", "START B B", "--json").objects
    assert "24" in seen["text"]


@pytest.mark.parametrize("last", ["wait:500 A", "3C+TS", "tap:3C"])
def test_a_script_plays_on_a_new_deal_as_soon_as_it_says_so(last):
    restart = "B START UP A wait:300 A RIGHT A "
    assert (
        command("play", "--deal", 1, "--script", restart + last, "--json").objects[0]["left"] == 50
    )


def test_a_double_tap_of_start_at_a_result_is_timed_from_when_the_menu_shows():
    board = Board.at(words=greedy_words(PYRAMID, 1)).do("wait:600")
    refresh = board.display.refresh

    def slowly():
        board.clock += 200
        refresh()

    board.display.refresh = slowly
    assert taps(board, "START", 2).screen == "menu"  # 300 ms apart, with the drawing
