"""Every game but Pyramid waits while another is played."""

import random

import pytest

from engine.freecell import moved_card
from engine.game import MOST_MOVES
from engine.player import Player
from engine.records import GameRecord
from engine.stored import GAMES_SIZE
from engine.waiting import StoredGame, put_away
from pybadge_solitaire.sim.flash import STAGES, PowerCut
from rig import (
    ACES_HIGH,
    KINDS,
    PYRAMID,
    SAVE,
    Board,
    command,
    every_game,
    files,
    greedy_words,
    kind_named,
    line,
    packed,
    played,
    save_file,
    saved,
    sealed,
    welcomed,
    wins,
    with_neighbours,
)
from screen_checks import assert_sprites_show_the_rules, assert_text_fits
from solitaire.device.settings import NEW_DEALS
from spiders import FOUR, TWO, long_game

KLONDIKE, THREES, GOLF = map(kind_named, ("klondike", "klondike-3", "golf"))
CIRCUIT = ["turn"] * 24 + ["redeal"]


def switch(board, kind):
    return board.choose("Switch game").choose(kind.title)


def marks(game):
    return game.deal, list(game.moves), list(game.undone), game.started, game.aided, game.clock


@every_game
def test_switching_asks_and_books_nothing_but_in_pyramid(kind):
    board = Board.at(kind, 1).do([*greedy_words(kind, 1)[:3], "undo"])
    other = GOLF if kind != GOLF else ACES_HIGH
    before = marks(board.do("START").game)
    switch(board, other)
    if kind == PYRAMID:
        assert board.message.startswith("Switch game? A loss") and board.player.kind == kind.index
        return
    assert board.player.kind == other.index and not board.tally(kind)[0]
    board.do("wait:3000").finish_saving().restart().choose("Switch game")
    left = played(kind, 1, greedy_words(kind, 1)[:2]).position.left()
    assert board.shows(f"Waits: 2 moves, {left} left") and board.shows("Play on")
    assert_text_fits(board)
    board.driver.press("A")
    *after, clock = marks(board.game)
    assert after == list(before[:-1]) and 0 <= clock - before[-1] < 100
    assert_sprites_show_the_rules(board.do([]))
    assert len(board.choose("Redo").game.moves) == 3 and not board.tally(kind)[0]


def test_only_a_new_deal_of_the_same_game_leaves_one_that_waits():
    board = Board.at(GOLF, 1, "turn")
    board.driver.begin(KLONDIKE, 1).begin(PYRAMID, 1).begin(GOLF)
    assert len(board.game.moves) == 1 and not board.tally(GOLF)[0]
    board.driver.begin(KLONDIKE, 2).begin(GOLF, 1)
    assert not board.game.moves and board.tally(GOLF)[:2] == [1, 0]
    assert GameRecord(board.player, GOLF.index).last_ten == [(False, 35)]
    assert not board.tally(KLONDIKE)[0] and len(board.player.waiting) == 1


def test_a_won_game_does_not_wait_and_one_that_was_given_up_does():
    board = Board.at(GOLF, wins(GOLF)[0].deal, wins(GOLF)[0].words)
    assert not switch(board, ACES_HIGH).player.waiting and board.tally(GOLF)[:2] == [1, 1]
    board.do("deal").driver.agree_to("Give up")
    assert switch(board, GOLF).choose("Switch game").shows("Ended: 1 move")
    assert board.do("A").message == "Given up" and not board.tally(ACES_HIGH)[0]
    assert not board.do("SELECT").look()["ended"] and len(board.game.moves) == 1


def test_every_game_is_left_midway_among_power_cuts_and_then_won(size):
    chance = random.Random(1)
    board = with_neighbours(save_file(sealed(saved(), 1))).restart()
    lines = {kind: min(wins(kind), key=lambda win: len(win.words)) for kind in KINDS[1:]}
    for kind, win in lines.items():
        board.driver.begin(kind, win.deal)
        board.do(win.words[: len(win.words) // 2])
    board.finish_saving()
    for _ in range(size(15, 1000)):
        kind = chance.choice([each for each in lines if each.index != board.player.kind])
        board.supply.stages_left = chance.randrange(2 * len(STAGES))
        try:
            switch(board, kind).run(chance.choice((0, 300)))
        except PowerCut:
            pass
        board.supply.stages_left = None
        stored = map(StoredGame, board.restart().player.waiting)
        counts = {each.kind: each.count for each in stored}
        counts[board.player.kind] = len(board.game.moves)
        assert counts == {each.index: len(win.words) // 2 for each, win in lines.items()}
    for kind, win in lines.items():
        switch(board, kind).do(win.words[len(win.words) // 2 :])
        assert board.tally(kind)[:2] == [1, 1], kind.name
    assert not board.player.waiting


def turned(kind, count):
    game = played(kind, 1)
    while len(game.moves) < count:
        game.play(game.position.legal_moves()[-1])
    return game


def crowded_board():
    """Two games of 1,200 moves wait, and a third has all the room that is left."""
    player = Player(0, None)
    for kind in (KLONDIKE, THREES):
        player.kind, player.game = kind.index, turned(kind, MOST_MOVES)
        put_away(player)
    freecell = kind_named("freecell")
    player.kind = freecell.index
    game = player.game = played(freecell, 1, line(freecell, 1)[:20])
    while len(game.moves) < player.most_moves():
        game.play(next(move for move in game.position.legal_moves() if can_return(game, move)))
    return Board({SAVE: save_file(sealed(packed(player, welcomed()), 1))}).restart()


def can_return(game, move):
    position, left = game.position, game.position.left()
    position.apply(move)
    can = position.left() == left and any(
        position.goes_back(back)
        for back in position.legal_moves()
        if moved_card(back) == moved_card(move)
    )
    position.take_back(move)
    return can


def test_when_the_games_outgrow_the_save_the_player_chooses_which_to_leave():
    board = crowded_board()
    made, stored = len(board.game.moves), board.player.waiting[:]
    assert GAMES_SIZE - 320 < sum(map(len, stored)) + 2 * made <= GAMES_SIZE
    assert board.do("DOWN A").message == "The save is full Leave a game?"
    assert_text_fits(board)
    assert board.do("A").player.waiting == stored and len(board.game.moves) == made
    assert board.do("DOWN A RIGHT A").shows("Klondike by Threes: 1200 moves")
    assert_text_fits(board)
    assert board.choose("Klondike: 1200 moves").message == "Leave it? Counts as a loss"
    assert board.do("RIGHT A").tally(KLONDIKE)[:2] == [1, 0] and not board.tally(THREES)[0]
    assert len(board.do("DOWN A").finish_saving().restart().game.moves) == made + 1
    assert switch(board, THREES).game.move_count() == MOST_MOVES


def test_with_the_save_full_any_game_can_still_be_dealt_and_nothing_begun_is_dropped():
    board = crowded_board()
    switch(board, GOLF)
    switch(board, ACES_HIGH)
    stored = map(StoredGame, board.finish_saving().restart().player.waiting)
    assert [KINDS[each.kind].name for each in stored] == [
        "golf",
        "freecell",
        "klondike-3",
        "klondike",
    ]


def test_moves_that_were_forgotten_still_count_in_the_menu_and_the_record():
    words = line(KLONDIKE, 1)
    board = Board.at(KLONDIKE, 1, CIRCUIT * 47 + words[:25]).do(words[25:40])
    assert len(board.game.moves) < 100
    assert board.finish_saving().restart().do("START").shows("1215 moves")
    board.do(["B", *words[40:]])
    assert board.shows(f"In {1175 + len(words)} moves")
    assert GameRecord(board.player, KLONDIKE.index).fewest_moves == 1175 + len(words)


def test_a_waiting_game_that_its_rules_now_reject_waits_until_they_are_put_back():
    board = Board.at(KLONDIKE, 1, line(KLONDIKE, 1)[:30])
    switch(board, GOLF).do("turn").finish_saving()
    path = "engine/klondike.py"
    rules = board.drive.contents(path)
    board.drive.copy_in({path: rules.replace(b"DRAW = 1", b"DRAW = 2")})
    assert switch(board.restart(), KLONDIKE).shows("do not fit its rules")
    assert len(board.do("A turn").finish_saving().game.moves) == 2
    board.drive.copy_in({path: rules})
    assert len(switch(board.restart(), KLONDIKE).choose("Go on with it").game.moves) == 30


def test_each_game_keeps_its_own_choice_of_new_deals():
    board = Board.at(GOLF).choose("Settings").choose("New deals").do("RIGHT START")
    assert switch(board, KLONDIKE).choose("Settings").shows("◄ Any ►")
    chosen = board.finish_saving().restart().settings[NEW_DEALS:-1]
    assert {index: value for index, value in enumerate(chosen) if value} == {GOLF.index: 2}


@pytest.mark.parametrize("as_json", [False, True])
def test_play_goes_on_with_a_waiting_game_and_stats_prints_each(as_json, tmp_path):
    def play(*arguments):
        return command("play", "--state", tmp_path, "--json", *arguments).objects[0]

    play("--game", "golf", "--deal", 1, "--script", "turn")
    play("--game", "klondike", "--deal", 2, "--script", "turn turn")
    assert play("--game", "golf", "--script", "turn")["deal"] == 1
    assert play("--game", "golf", "--script", "")["deal"] == 1
    golf = "pybadge-solitaire replay golf --deal 1 turn turn"
    klondike = "pybadge-solitaire replay klondike --deal 2 turn turn"
    if as_json:
        (said,) = command("stats", "--state", tmp_path, "--json").objects
        assert (said["replay"], said["waiting"]) == (golf, {"klondike": klondike})
        assert not any(figures["played"] for figures in said["games"].values())
    else:
        said = command("stats", "--state", tmp_path).out
        assert said.endswith(f"Game in progress:\n{golf}\nWaiting:\n{klondike}\n")


def test_a_save_that_is_full_of_moves_still_holds_a_new_deal_of_every_other_game():
    player = Player(FOUR.index, played(FOUR, 1, long_game(FOUR, 1000)))
    put_away(player)
    player.kind, player.game = TWO.index, played(TWO, 1)
    words = long_game(TWO, player.most_moves())
    player.game = played(TWO, 1, words)
    board = Board({SAVE: save_file(sealed(packed(player, welcomed()), 1))}).restart()
    for kind in [*KINDS[1:9], TWO]:
        board.driver.begin(kind)
    assert len(board.do(["undo", words[-1]]).game.moves) == len(words)
    board.finish_saving().restart()
    assert (board.player.kind, len(board.game.moves)) == (TWO.index, len(words))
    assert len(board.player.waiting) == 9


def test_a_typo_in_a_file_that_several_games_share_leaves_the_others_playing():
    board, path = Board.at(GOLF, 1, "turn"), "lib/solitaire/games/fanning.py"
    for kind in (TWO, kind_named("freecell"), KLONDIKE):
        board.driver.begin(kind, 1).make(greedy_words(kind, 1)[0])
    save = board.finish_saving().drive.contents(SAVE)
    board = Board({SAVE: save, path: files(source=True)[path] + b"def x(:"})
    board.crashes_are_fatal = False
    board.restart()
    for _ in range(5):
        if board.screen != "table":
            board.do("wait:600 A")
    assert board.screen == "table" and len(board.player.waiting) == 4


def test_the_record_grows_only_while_no_table_is_in_memory():
    board = Board.at(KLONDIKE, 1, CIRCUIT * 16)
    table, size = board.table, len(board.app.saver.record)
    for word in CIRCUIT * 8:
        board.do([word]).finish_saving()
        assert (len(board.app.saver.record) == size) == (board.table is table)
    assert board.table is not table and len(board.restart().game.moves) == 600
