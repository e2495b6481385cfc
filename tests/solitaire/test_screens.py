import gc
import re
import weakref

import pytest

from engine import VERSION
from pybadge_solitaire.bench.plays import tour
from pybadge_solitaire.games.kinds import kind_named
from pybadge_solitaire.sim.words import shown_layers, spelt_out, texts_of, words_of
from rig import (
    ACES_HIGH,
    KINDS,
    PYRAMID,
    SAVE,
    Board,
    case_name,
    every_game,
    files,
    greedy_words,
    line,
    sampled,
    save_file,
    saved,
    sealed,
    set_record,
)
from screen_checks import assert_text_fits, card_sprites
from solitaire.device.keys import RIGHT
from solitaire.device.settings import CHOICES, READOUT, THEME

GOLF_RULES = "lib/solitaire/games/golf.txt"


@pytest.mark.parametrize(("script", "kind"), [("A", PYRAMID), ("DOWN DOWN A", ACES_HIGH)])
def test_the_first_start_offers_the_games_and_then_shows_that_ones_buttons_once(script, kind):
    board = Board().restart()
    assert board.shows("Choose a game") and board.look()["items"][0] == "Pyramid"
    assert_text_fits(board)
    assert board.do(script).shows("Step round the") and board.shows(kind.title)
    assert not board.do("B").game.moves and (board.screen, board.player.kind) == (
        "table",
        kind.index,
    )
    assert not any(board.tally(each)[0] for each in KINDS)
    assert board.finish_saving().restart().screen == "table"


def test_each_new_board_and_each_new_deal_is_different():
    assert len({Board(seed=seed).restart().game.deal for seed in range(4)}) == 4
    board = Board.at()
    assert len({board.restart().choose("New deal").game.deal for _ in range(4)}) == 4


@pytest.mark.parametrize("script", ["A", "B", "RIGHT B", "RIGHT LEFT A", "START"])
def test_a_confirmation_shows_the_cost_with_the_cards_in_view_and_opens_on_no(script):
    board = Board.at(words="3C+TS").choose("New deal")
    assert board.message == "New deal? A loss, score -50" and len(card_sprites(board)) > 26
    assert board.do(script).game.deal == 1 and board.player.total == 0


@pytest.mark.parametrize(
    ("item", "script", "kind", "deal"),
    [
        ("Restart", "", PYRAMID, 1),
        ("Deal by number", "LEFT UP A", PYRAMID, 11),
        ("Switch game", "DOWN A", ACES_HIGH, None),
    ],
)
def test_every_way_of_leaving_books_the_score(item, script, kind, deal):
    board = Board.at(words="turn").choose(item).do(script + " RIGHT A")
    assert (board.player.total, board.player.kind) == (-52, kind.index)
    assert not board.game.started and board.game.aided == bool(deal)
    assert deal in (None, board.game.deal)


def test_restart_after_a_resume_is_the_same_deal():
    board = Board().restart().begin().do("turn").finish_saving()
    deal = board.game.deal
    assert board.restart().choose("Restart").do("RIGHT A").game.deal == deal


def test_deal_numbers_run_from_1_to_999999():
    board = Board.at().choose("Deal by number")
    assert board.do("DOWN A").shows("Deals start at 1")
    assert board.do("DOWN LEFT " * 6 + "A").game.deal == 999_999


def test_resetting_asks_first_and_resets_only_what_it_says():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-1]).do("A")
    assert board.choose("Reset score").do("A").player.total == 50
    assert board.choose("Reset score").do("RIGHT A").shows("Total 0") and board.tally()[0] == 1
    assert board.choose("Reset stats").do("A").tally()[0] == 1
    assert not any(board.choose("Reset stats").do("RIGHT A").tally())


def test_redo_is_offered_until_the_next_move():
    board = Board.at().do("turn 3C+TS undo undo")
    assert board.choose("Redo").choose("Redo").game.position.left() == 50
    assert board.do("undo turn").choose("Redo").message == "Nothing to redo"


def test_cards_turned_shows_only_cards_that_have_been_seen():
    board = Board.at(words="turn " * 5).choose("Cards turned")
    assert [sprite.look for sprite in card_sprites(board)] == board.game.position.waste
    board = Board.at(words="turn " * 24 + "redeal turn").choose("Cards turned")
    assert bytes(sprite.look for sprite in card_sprites(board)) == board.game.position.deck[28:]
    board = Board.at(ACES_HIGH, 2, line(ACES_HIGH, 2)).choose("Cards turned")
    assert len(card_sprites(board)) == 48
    assert_text_fits(board)


def test_statistics_and_credits():
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-1]).do("A").choose("Statistics")
    assert "1 1 (100%) 1 1 (best 1) 1 +50 (best game +50) 0 (mean 0.0) ✓" in " ".join(board.text())
    assert board.do("RIGHT").shows("Fewest moves")
    assert not board.do("RIGHT").shows("Total") and board.shows("Relaxed Pyramid")
    board.do("B").choose("Credits")
    assert all(
        map(board.shows, (VERSION, "Gary Ritchie", "Michael McCulloch", "Solitaire Till Dawn"))
    )


@pytest.mark.parametrize(
    ("kind", "total"),
    [
        sampled(kind, total, taken=kind == PYRAMID or total == -9_999_999)
        for kind in KINDS
        for total in (0, -99_999, -9_999_999)
    ],
    ids=case_name,
)
def test_no_text_is_clipped_or_on_a_card_with_the_longest_figures(kind, total):
    words = {ACES_HIGH: "deal " * 12, PYRAMID: "turn turn"}.get(kind)
    board = Board.at(kind, 999_999, words or greedy_words(kind, 999_999)[:2], total)
    for each in KINDS:
        set_record(board.player, each, 999_999, 999_999, 999_999, 9999, 9999, -52)
    board.peripherals.set_battery(3.3)
    board.run(100)
    for _ in tour(board.driver):
        assert_text_fits(board)
    for item, count in ((None, 14), ("Settings", 7)):
        board.choose(item) if item else board.do("START")
        for _ in range(count):
            assert_text_fits(board.do("DOWN"))
    assert_text_fits(board.do("B").choose("Deal by number").do("A"))
    assert_text_fits(board.do("B").choose("Switch game").do("A"))


@every_game
def test_the_rules_have_buttons_scoring_and_a_layout_and_say_what_hints_see(kind):
    board = Board.at(kind).choose("Rules")
    text = " ".join(
        " ".join(board.do("RIGHT").text()) for _ in range(board.app.director.screen.count)
    )
    assert all(words in text for words in ("Buttons", "Scoring", "The layout", "A move"))
    assert "hidden cards" in text or not any(
        pile.face_down for pile in Board.at(kind).table.cards.stage.piles
    )


@every_game
def test_wrapping_the_rules_loses_no_word_and_every_page_fits(kind):
    source = files(source=True)[f"lib/solitaire/games/{kind.stem}.txt"].decode()
    board = Board.at(kind).choose("Rules")
    pages = re.split("(?m)^# ", source)[1:]
    for number, page in enumerate(pages, 1):
        title, *lines = page.splitlines()
        if lines[0].startswith("@"):
            lines = [line.split(maxsplit=3)[3] for line in lines if line.startswith("@say")]
        elif "|" in lines[0]:
            lines = [line.split("|")[column] for column in (1, 0) for line in lines]
        shown = " ".join(board.text()[1:])
        assert shown == spelt_out(" ".join([title, f"{number}/{len(pages)}", *lines]))
        assert_text_fits(board)
        board.do("RIGHT")


@pytest.mark.parametrize(
    "page", [b"word " * 80, b"a|" + b"long " * 60, b"a caf\xc3\xa9", b"a much too wide key|b"]
)
def test_the_check_of_a_page_sees_overflow_overlap_and_missing_letters(page):
    board = Board({"lib/solitaire/games/pyramid.txt": b"# One\n" + page}).restart().do("A")
    with pytest.raises(AssertionError):
        assert_text_fits(board)


def test_the_longest_statistics_fit():
    board = Board.at(total=-9_999_999)
    left = {"counted": 10, "fewest_left": 48, "sum_left": 488, "last_ten": [(False, 48)] * 10}
    set_record(board.player, PYRAMID, 999_999, 999_999, 999_999, 9999, 9999, -52, **left)
    assert "-9999999 (best game -52) 48 (mean 48.8) 48 48" in " ".join(
        board.choose("Statistics").text()
    )
    assert_text_fits(board)


def test_statistics_run_on_to_another_page_and_keep_a_value_with_its_label():
    board = Board.at().choose("Statistics")
    module = board.interpreter.modules["solitaire.screens.statistics"]
    rows = [(f"Row {row}", str(row)) for row in range(8)] + [("Long", ""), ("", "value")]
    module._rows_of = lambda player, kind: [] if kind == module._ROUNDS else rows
    view, pages = module.View(board.app.session), []
    assert view.count == 2 * len(KINDS)
    for _ in range(2):
        assert view.update(0) and not view.update(0)
        pages.append(words_of(texts_of(shown_layers(view.group[len(view.group) - 1]))))
        view.handle(RIGHT)
    assert pages[0][-1] == "0 1 2 3 4 5 6 7"
    assert pages[1] == ["Pyramid", f"2/{view.count}", "Long", "value"]


def test_each_setting_changes_only_itself_and_every_value_fits():
    board = Board.at().choose("Settings")
    changed = []
    for name in board.look()["items"]:
        before, values = bytes(board.settings), []
        while not values or bytes(board.settings) != before:
            text = board.do("RIGHT").text()
            values.append(text[text.index(name) + 1])
            changed += [at for at, old in enumerate(before) if board.settings[at] != old]
            assert_text_fits(board)
        assert len(set(values)) == len(values) > 1 and all(v[0] == "◄" for v in values)
        assert changed[-1] in (READOUT, THEME) or len(values) == CHOICES[changed[-1]]
        board.do("DOWN")
    assert len(set(changed)) == len(board.look()["items"])


@pytest.mark.parametrize("item", ["Rules", "Credits", "Statistics"])
def test_a_page_is_laid_out_by_the_libraries_and_needs_no_large_piece_of_memory(item):
    board = Board.at().do("START")
    board.largest_piece = 1024
    layout = board.choose(item).interpreter.modules["adafruit_displayio_layout.layouts.grid_layout"]
    grids = [layer for layer in board.display.layers() if isinstance(layer, layout.GridLayout)]
    footer, title, number, *body = board.display.texts()
    assert footer is board.app.director.screen.message and title.y == number.y == 2
    assert body == grids != []


def test_a_page_keeps_no_glyphs_once_it_is_drawn():
    board = Board.at().choose("Rules").do("RIGHT")
    font = board.interpreter.modules["adafruit_bitmap_font.pcf"].PCF
    gc.collect()
    assert not any(type(thing) is font for thing in gc.get_objects())


@every_game
def test_the_menu_opens_in_the_small_pieces_that_a_worn_heap_has_beside_the_cards(kind):
    board = Board.at(kind)
    board.largest_piece = 350
    assert "Hint" in " ".join(board.do("START").text())


def test_a_stray_reference_to_a_dropped_page_does_not_keep_its_libraries():
    board = Board.at().choose("Credits")
    stray = type(board.app.director.screen).draw
    label = weakref.ref(board.interpreter.modules["adafruit_display_text.label"].Label)
    board.do("START")
    gc.collect()
    assert stray and label() is None


def test_a_screens_code_is_dropped_afterwards():
    board = Board.at()
    before = set(board.interpreter.modules)
    assert "adafruit_display_text.label" in board.choose("Credits").interpreter.modules
    assert set(board.do("START").interpreter.modules) == before


@pytest.mark.parametrize("name", ["bitmap_font", "display_text", "displayio_layout"])
def test_a_missing_library_is_named(name):
    gone = {path: None for path in files(source=True) if f"adafruit_{name}" in path}
    board = Board(gone).restart()
    assert board.shows("Missing library") and board.shows(f"adafruit_{name}")
    assert_text_fits(board)


def test_holding_select_at_power_on_shows_the_readout():
    board = Board.at(words="turn")
    board.version = (10, 0, 3)
    board.power_on(holding="SELECT").run(1000)
    assert board.shows("ms v10.0.3") and len(board.game.moves) == 1
    assert not board.restart().do("LEFT wait:50").shows("v10.0.3")


def test_labels_work_on_firmware_that_has_no_fontio():
    board = Board.at()
    del board.interpreter._firmware["fontio"]
    assert board.choose("Credits").shows("Gary Ritchie")


def test_dropping_a_game_spares_one_with_a_longer_name():
    board = Board.at()
    modules = board.interpreter.modules
    modules["engine.pyramid_easy"] = modules["engine.pyramid"]
    board.driver.begin(ACES_HIGH)
    assert "engine.pyramid_easy" in modules and "engine.pyramid" not in modules


def test_rules_pages_may_have_blank_lines_or_be_empty():
    board = Board({"lib/solitaire/games/pyramid.txt": b"# One\na|b\n\nc|d\n# Two\n"}).restart()
    assert board.do("A").shows("b d") and board.do("A").choose("Rules").do("RIGHT").shows("Two")


def golf_rules(text):
    board = Board.at(kind_named("golf"))
    board.drive.copy_in({GOLF_RULES: text})
    board.crashes_are_fatal = False
    return board.choose("Rules")


def test_rules_saved_with_a_byte_order_mark_and_crlf_look_the_same():
    text = files(source=True)[GOLF_RULES]
    plain, windows = golf_rules(text), golf_rules(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
    for _ in range(text.count(b"\n# ") + 1):
        assert windows.text() == plain.text() and windows.screen == "rules"
        plain.do("RIGHT"), windows.do("RIGHT")


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        (b"", {"Golf"}, {"Golf"}),
        (b"Be quick", {"Golf", "Be quick"}, {"Golf", "Be quick"}),
        (b"Be quick\n# Two\nOr not", {"Golf", "1/2", "Be quick"}, {"Two", "2/2", "Or not"}),
        (b"\r\n# One\n\na|b\n# Two", {"One", "1/2", "a", "b"}, {"Two", "2/2"}),
    ],
)
def test_rules_need_not_start_with_a_heading(text, first, second):
    board = golf_rules(text)
    assert first <= set(board.text())
    assert second <= set(board.do("RIGHT").text()) and not board.crashes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# One".encode("utf-16"), "save golf.txt as UTF-8"),
        ("# One\ncafé au lait".encode("cp1252"), "save golf.txt as UTF-8"),
        (b"# One\n@cards 21", "picture in golf.txt, page 1"),
        (b"# One\n@cards 21 2\n@pile 4 19 0 0 10C", "picture in golf.txt, page 1"),
        (b"# One\n@cards 20 2\n@pile 4 19 0 0 8C", "picture in golf.txt, page 1"),
    ],
)
def test_rules_that_cannot_be_shown_are_named(text, cause):
    board = golf_rules(text)
    assert cause in " ".join(" ".join(board.text()).split())
    assert board.do("A").screen == "table"


def test_an_edited_page_may_have_letters_that_the_font_lacks_and_words_too_long_for_a_line():
    page = "# Über\né\n" + "w" * 40 + " end"
    board = Board({"lib/solitaire/games/pyramid.txt": page.encode()}).restart().do("A")
    assert board.shows("www- www") and board.shows("www end")


@pytest.mark.parametrize("item", ["Cards turned", "Settings", "Rules"])
def test_the_table_is_as_it_was_after_another_screen(item):
    board = Board.at().do("RIGHT RIGHT")
    back = "B B " + "B " * (item == "Settings")
    assert board.message == board.choose(item).do(back).message == "Ⓐ 3♣+10♠"
    board = Board.at(deal=69, words=line(PYRAMID, 69)[:-3]).do("LEFT")
    assert not board.choose(item).do("START").shows("Play out")
    seen = Board.at().do("B B SELECT SELECT").choose("Redo").choose(item).do(back + "START").look()
    assert seen["items"][seen["item"]] == "Redo"


def test_holding_a_direction_leafs_through_pages():
    assert Board.at().choose("Rules").do("hold:RIGHT:800").shows("5/")


def test_settings_show_the_readout_where_a_held_key_is_not_seen():
    board = Board.at()
    board.power_on(holding="SELECT").run(1000)
    assert not board.shows("v9.2.0")
    assert board.choose("Settings").choose("Readout").do("START wait:50").shows("ms v9.2.0")
    assert not board.choose("Settings").choose("Readout").do("START wait:50").shows("v9.2.0")


def test_settings_promise_no_winnable_deals_in_a_game_with_no_book():
    save = save_file(sealed(saved(), 1))
    board = Board({SAVE: save, "lib/solitaire/games/pyramid.book": None}).restart()
    assert board.choose("Settings").choose("New deals").shows("None is known")
    assert_text_fits(board)
