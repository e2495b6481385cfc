from rig import ACES_HIGH, deck, legal, line, played


def moves(start, words=""):
    return legal(ACES_HIGH, played(ACES_HIGH, start, words))


def test_a_card_goes_while_a_higher_one_of_its_suit_shows():
    assert moves(deck(at0="5H 9H 2S KD")) == {"5H", "deal"}


def test_aces_are_high_and_never_go():
    assert moves(deck(at0="AH KH AS AD")) == {"KH", "deal"}


def test_only_top_cards_count_and_no_discard_is_compulsory():
    assert moves(deck(at0="5H 9H 2S KD 3C 4D 2H 6S"), "deal") == {"deal"}


def test_a_lone_card_does_not_move_so_its_gap_does_not_bar_the_deal():
    assert moves(deck(at0="5H 9H 2S KD"), "5H") == {"deal"}


def test_dealing_is_barred_exactly_while_a_gap_can_be_filled():
    cards = deck(at0="5H 9H 2S KD 3C 4C 2H 6S")
    assert moves(cards, "5H deal 3C") == {"4C:1", "2H:1", "6S:1"}
    assert "deal" in moves(cards, "5H deal 3C 2H:1")


def test_a_pile_can_reach_13_cards():
    game = played(ACES_HIGH, 1, "deal " * 12)
    assert [len(pile) for pile in game.position.piles] == [13] * 4
    assert "deal" not in legal(ACES_HIGH, game)


def test_four_aces_with_a_gap_still_to_fill_is_neither_won_nor_over():
    game = played(ACES_HIGH, 2, line(ACES_HIGH, 2)[:-1])
    assert (game.position.left(), game.status(), game.position.stuck()) == (4, "playing", False)
    assert legal(ACES_HIGH, game) == {"AS:3"}


def test_no_legal_move_is_over():
    game = played(ACES_HIGH, deck(at48="2C 2D 2H 2S"), "deal " * 12)
    assert (game.status(), game.position.score()) == ("over", None)
