from engine.cards import card_of
from engine.player import Player
from pybadge_solitaire.games.kinds import kind_named
from rig import Board, played, wins
from screen_checks import assert_sprites_show_the_rules, assert_text_fits, card_sprites
from solitaire.games.freecell import Table

FREECELL = kind_named("freecell")
READABLE = Table.PITCHES[-1]


def showing(board, card):
    """How many rows of a card are in view."""
    sprites = card_sprites(board)
    own = next((sprite for sprite in sprites if sprite.look == card), None)
    if not own:
        return 0
    below = [other.y for other in sprites if other.x == own.x and other.y > own.y]
    return min([*below, Table.BOX[1]]) - own.y


def laid_out(columns, cells=()):
    """The other cards are spread over the other columns."""
    board = Board.at(FREECELL)
    position, controls = board.game.position, board.table.controls
    rest = [card for card in range(52) if card not in sum(columns, list(cells))]
    for pile in position.piles:
        pile.clear()
    spare = 8 - len(columns)
    for number, cards in enumerate(columns + [rest[at::spare] for at in range(spare)]):
        position.put(cards, number)
    for number, card in enumerate(cells, 12):
        position.put([card], number)
    controls.piles = controls.layout.piles()
    controls.settle()
    return board.do("")


def run(high, low, suits=(0, 1)):
    return [card_of(rank, suits[rank % 2]) for rank in range(high, low - 1, -1)]


def test_every_card_can_be_read_in_a_column_of_up_to_eleven():
    for count in range(1, 12):
        board = laid_out([list(range(51, 51 - count, -1))])
        assert all(showing(board, card) >= READABLE for card in range(52))


def test_up_reads_all_of_the_longest_column_but_the_inside_of_its_run():
    column = [50, 51, 46, 47, 42, 43, 38, 39, 34, 35, *run(7, 0)]
    board, read = laid_out([column]), set()
    while board.table.controls.cursor.spot() not in column:
        board.do("RIGHT")
    assert showing(board, column[0]) < READABLE
    for _ in range(board.table.controls.cursor.choices()):
        assert showing(board, board.do("UP").table.controls.prompt.spot) >= READABLE
        read |= {card for card in column if showing(board, card) >= READABLE}
        assert_sprites_show_the_rules(board)
        assert_text_fits(board)
    assert read >= {*column[:10], column[-1]}


def test_left_and_right_stop_once_in_a_column_and_down_reaches_the_rest_of_its_run():
    board = laid_out([[51, *run(7, 5)], [card_of(8, 3)]])
    assert len(board.look()["spots"]) == 8
    while not board.message.startswith("Ⓐ 8♦ on 9♠"):
        board.do("RIGHT")
    assert any(board.do("DOWN").message.startswith("Ⓐ 6♦ to a cell") for _ in range(3))
    assert board.table.controls.prompt.spot == card_of(5, 1)


def test_a_refusal_says_how_many_cards_can_move():
    board = laid_out([[51, *run(7, 4)], [card_of(8, 3)]], cells=[46, 47, 48, 49])
    for _ in range(8):
        if board.table.controls.cursor.spot() != card_of(7, 1):
            board.do("RIGHT")
    assert board.do("A").message == "Only 1 card can move, not 4"
    assert_text_fits(board)


def test_every_card_has_a_reason_and_so_has_b():
    board = Board.at(FREECELL, 1, wins(FREECELL)[0].words[:6])
    reasons = {board.table.layout.excuse(card).split(" ", 1)[1] for card in range(52)}
    assert {"is covered", "stays home"} <= reasons
    assert board.do("B").message == "There is no stock"


def test_the_deal_number_makes_way_for_other_keys():
    board = Board.at(FREECELL, 999_999)
    board.app.session.news.tell("On USB: saves once a minute")
    assert board.shows("#999999") and not board.do("wait:50").shows("#999999")
    assert board.do("RIGHT").shows("#999999")
    assert_text_fits(board)


def test_a_whole_column_goes_to_a_gap_only_as_the_last_choice():
    position = played(FREECELL, 1, wins(FREECELL)[0].words[:85]).position
    swaps = [m for m in position.legal_moves() if position.worth(m) == 0]
    assert swaps == position.legal_moves()[-len(swaps) :] and not set(swaps) & set(position.gains())


def test_every_gap_is_offered_though_the_rules_list_only_the_first():
    win, most_gaps = wins(FREECELL)[0], 0
    game = played(FREECELL, win.deal)
    table, position = FREECELL.table(Player(FREECELL.index, game)), game.position
    for word in win.words:
        listed = position.choices()[0]
        offered = [move for _, moves in table.spots(listed) for move in moves]
        assert sorted(offered) == list(filter(position.allows, range(52 * 16)))
        assert (len(listed) < len(offered)) == (position.columns.count([]) > 1)
        most_gaps = max(most_gaps, position.columns.count([]))
        game.play(FREECELL.notation.parse(game, word))
    assert most_gaps > 2
