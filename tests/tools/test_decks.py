import json
import random
import textwrap
import tracemalloc
from pathlib import Path

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PySolGame
from pysol_cards.random_base import RandomBase

from engine.cards import shuffled
from engine.game import Game
from pybadge_solitaire.decks import lines, read_deck, read_decks, spelling
from pybadge_solitaire.games.kinds import KINDS, kind_named
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import card_name
from rig import PYRAMID, command, played

DECKS = [shuffled(1), shuffled(2)]
ONE, TWO = ([card_name(card) for card in deck] for deck in DECKS)
PLAIN = f"{' '.join(ONE)}\n{' '.join(TWO)}\n"
FILES = Path(__file__).parents[1] / "data" / "deck-files"
BOARDS = FILES.with_name("board-files")
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def glyph(name):
    return chr(0x1F0A1 + 16 * "SHDC".index(name[1]) + "A23456789TJ-QK".index(name[0]))


def each(form, gap=" ", spell=str):
    return "".join(
        form.format(gap.join(map(spell, deck)), n=n) + "\n" for n, deck in enumerate((ONE, TWO), 1)
    )


def spread(cards, width=13):
    return "".join(" ".join(cards[at : at + width]) + "\n" for at in range(0, len(cards), width))


def read(tmp_path, content, game="pyramid"):
    (tmp_path / "decks").write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_decks(tmp_path / "decks", kind_named(game)))


@pytest.mark.parametrize(
    "content",
    [
        PLAIN.lower().strip(),
        PLAIN.replace("T", "10"),
        PLAIN.translate(str.maketrans("CDHS", "♣♦♥♠")).replace("♥", "♥\ufe0f"),
        *[PLAIN.replace(" ", gap) for gap in ("\t", ",", "; ", "\xa0", "\n")],
        *[PLAIN.replace("\n", end) for end in ("\r\n", "\r", ",,\n\n", " # AS\n")],
        "Decks of 2C club night\n# notes\n\n" + PLAIN,
        spread(ONE) + "\n" + spread(TWO, 8),
        *[PLAIN.encode(code) for code in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le")],
        ("# Zoë's\n" + PLAIN).encode("cp1252"),
        PLAIN.encode("utf-32"),
        ("3 – 4 May\n" + PLAIN).encode("cp1252"),
        spread(ONE + TWO).replace("\n", " #1: AS is stuck\n"),
        PLAIN.translate(SYMBOLS).encode("ascii", "xmlcharrefreplace"),
        *[PLAIN.translate(SYMBOLS).encode(code) for code in ("utf-8-sig", "utf-16-le", "utf-32")],
        PLAIN.replace(" ", "\xa0").encode("cp1252"),
        "#notes on AS and KD\n####\n#\nIs this deal 2?\n" + PLAIN,
        each("Deck #{n}: {}").replace("\n", " "),
        *[dump({"Deck #A": ONE, "Deck #B": TWO}) for dump in (json.dumps, str)],
        "".join(f"#{n} {row} # or AS\n" for n, row in enumerate(spread(ONE + TWO, 4).splitlines())),
        *[
            "".join(label + row for row in spread(ONE, width).splitlines(True)) + spread(TWO)
            for label in ("#N/A,", "#N/A\t", "Row #a: ")
            for width in (4, 8)
        ],
        spread(ONE, 8).rstrip() + f" # was {' '.join(TWO)}\n" + spread(TWO),
        "#todo AS KD\nClub night # AS KD QH 2C 3C\n????????\n" + PLAIN,
        PLAIN + "The end",
        "\n".join(",".join(row[::-1]) for row in ([f"Card {n + 1}" for n in range(52)], ONE, TWO)),
        each("\x1b[1;31m{}\x1b[0m"),
        *[each("{}", gap) for gap in ("", "-", "/")],
        *[each("{}", gap, lambda name: name[::-1]) for gap in ("", " ", "\n")],
        *[each("{}", gap, glyph) for gap in ("", " ", "\n")],
        each("{}", spell=lambda name: f"{name[0]} {name[1].translate(SYMBOLS)}"),
        each("{}", ", ", lambda name: name.replace("H", " of Hearts").replace("J ", "Jack ")),
        *[each(form) for form in ("Deck #{n}: {}", "{n}.{}", "3C: {}", "As dealt,{},won as ever")],
        ",".join(f"c{n}" for n in range(1, 53)) + "\n" + each("{}", ","),
        ",".join(map(str, range(1, 53))) + "\n" + each("{}", ","),
        "".join(f"{at // 52},{at % 52},{card}\n" for at, card in enumerate(ONE + TWO)),
        *[
            f"{title}\n" + each("{}", gap)
            for title in ("Class 3C", "Ace of Spades", "🂡", "Ends with 6H today", "Notes\n" * 9)
            for gap in (" ", "\n")
        ],
        each("Row 1: {}", "\n"),
        json.dumps([{"id": 1, "cards": ONE}, {"id": 2, "cards": TWO}]),
        json.dumps({"decks": [ONE, TWO]}, indent=2),
        json.dumps([list(map(glyph, ONE)), [name.translate(SYMBOLS) for name in TWO]]),
    ],
    ids=lambda content: "",
)
def test_decks_are_read_as_people_write_them(tmp_path, content):
    for game in ("pyramid", "freecell"):
        assert read(tmp_path, content, game) == DECKS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN.replace("JD ", "", 1), "line 1: .*JD is missing"),
        (PLAIN.replace("JD", "1D", 1), "line 1: '1D' is not a card"),
        (PLAIN + " ".join(["AS", *ONE]), "line 3: .*AS is doubled"),
        (spread(ONE[1:]) + spread(TWO), "lines 1-4: .*JD is missing"),
        (PLAIN + "AS KD 2C oops", "line 3: the deck has 3 cards"),
        ("AS KD 2C\n" + PLAIN, "line 1: the deck has 3 cards"),
        ("".join(ONE).replace("9H", "9X") + "\n" + PLAIN, "line 1: '9X' is not a card"),
        (" ".join(map(str, DECKS[0])) + "\n" + PLAIN, "line 1: '41' is not a card"),
        (json.dumps([ONE, TWO[1:]]), "line 1, from card 53 of 103: .*QD is missing"),
        ("".join(f"1,{card}\n" for card in ONE[1:]), "lines 1-51: .*JD is missing"),
        ((FILES / "bad-first-deck-short.txt").read_bytes(), "line 1: .*5C is missing"),
        ("id 7 " + " ".join(ONE[1:]), "line 1: .*JD is missing"),
        ((FILES / "bad-suits-lost.csv").read_bytes(), "line 2: the suits are lost"),
        *[
            (PLAIN + lost + PLAIN, "line 3: the suits are lost")
            for suits in (each("{}", gap).translate(SYMBOLS) for gap in ("", " ", ",", "\n"))
            for lost in (
                suits.encode("ascii", "replace").decode(),
                "#1: " * ("\n" not in suits[:9]) + suits.encode("ascii", "replace").decode(),
                suits.encode().decode("cp1252"),
            )
        ],
        *[
            (f"{PLAIN}{lost}\n{PLAIN}", "line 3: the suits are lost")
            for lost in (
                "Mine: " + "?" * 52,
                "".join(card[0] for card in ONE),
                "\n".join("?" + card[0] for card in ONE),
                *map(PLAIN.translate(SYMBOLS).encode().decode, ("cp437", "mac_roman", "cp1251")),
            )
        ],
        (PLAIN + "?? " * 52, "line 3: '..' is not a card"),
        (PLAIN + "".join(f"{card[1]}{card[1]}\n" for card in ONE) + PLAIN, "line 3: 'DD' is not"),
        *[(PLAIN + sign + spread(ONE, 8), "line 3: is # a comment") for sign in ("#", "## ")],
        (f"#{' '.join(ONE)}\n{PLAIN}", "line 1: is # a comment"),
        ("#N/A," + " ".join(ONE[1:]) + "\n" + PLAIN, "line 1: .*JD is missing"),
        ((FILES / "bad-french-suits.txt").read_bytes(), "line 2: this looks like a deck"),
        ("", "no decks"),
        ("Call me Ishmael.\n" * 999, "not a file of decks"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("AS " * 30_000, "line 1: longer than 64 KB"),
    ],
    ids=lambda value: "",
)
def test_a_bad_file_is_refused_with_its_place_and_cause(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, content)


@pytest.mark.parametrize("path", sorted(FILES.glob("[0-9]*")), ids=lambda path: path.name)
def test_a_sample_holds_the_deals_in_its_name(path):
    deals = [int(part) for part in path.name.split("-") if part.isdigit()]
    assert list(read_decks(path, PYRAMID)) == [shuffled(deal) for deal in deals]


def test_one_deck_takes_the_same_spellings():
    start = command("replay", "pyramid", "--deck", "Mine: " + "".join(map(glyph, ONE)))
    assert start.status == 0 and start == command("replay", "pyramid", "--deck", " ".join(ONE))
    with pytest.raises(UserError, match="more than one deck"):
        read_deck(PLAIN, PYRAMID)


def test_a_dash_is_standard_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-").write_text("not this file")
    with (FILES / "1-2-numbered.txt").open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        result = command("solve", "pyramid", "--decks", "-", "--max-nodes", 1, "--json")
    assert [answer["deal"] for answer in result.objects] == [1, 2]


def test_memory_does_not_grow_with_the_number_of_decks(tmp_path):
    read(tmp_path, PLAIN)  # the first reading imports every game's notation
    (tmp_path / "decks").write_text(PLAIN * 500)
    tracemalloc.start()
    count = sum(1 for _ in read_decks(tmp_path / "decks", PYRAMID))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000 and peak < 100_000


@pytest.mark.parametrize(
    "form",
    [
        "#{n}: {}",
        "Deck # {n}: {}",
        "Game #A,{}",
        "example.org/p#deal,{}",
        "{},3s",
        "3C,{}",
        "<li>{}</li>",
        "{} # {}",
        "{} #was {}",
        "Deck #{n}: {} # was {}",
        "#N/A,{},#REF!",
        "#DIV/0!\t{}",
        "Class 3C #{n}: {}",
        "3C,#N/A,{}",
    ],
)
def test_no_sign_or_stray_card_in_another_column_costs_a_deck(tmp_path, form):
    rows = [form.format(" ".join(deck), " ".join(ONE), n=n) for n, deck in enumerate((ONE, TWO), 1)]
    assert (
        read(tmp_path, "\n".join(["S O L I T A I R E  D E C K S", "♠ ♥ ♦ ♣ " * 9, *rows])) == DECKS
    )


def test_a_deck_can_be_commented_out(tmp_path):
    assert read(tmp_path, f"# {' '.join(TWO)}\n  # 1: {' '.join(ONE)}\n{PLAIN}") == DECKS


def test_columns_sorted_as_text_are_put_back_in_order(tmp_path):
    order = sorted(range(52), key=lambda at: str(at + 1))
    rows = [[f"card{at + 1}" for at in order], *([deck[at] for at in order] for deck in (ONE, TWO))]
    assert read(tmp_path, "\n".join(map(",".join, rows))) == DECKS


def test_the_work_on_a_line_of_signs_grows_with_its_length(tmp_path, monkeypatch):
    looked_at = []
    cards_in = spelling.cards_in
    for module in (lines, spelling):
        monkeypatch.setattr(module, "cards_in", lambda word: looked_at.append(1) or cards_in(word))

    def work(signs):
        looked_at.clear()
        assert read(tmp_path, "label #" * signs + "1: " + PLAIN) == DECKS
        return len(looked_at)

    assert work(1000) < 2.1 * work(500)


def board(name):
    return next(BOARDS.glob(f"{name}*")).read_text()


def pysol_table(game, deal):
    return PySolGame(game, deal, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(False))


def rows(*lengths):
    cards = iter(ONE)
    return [" ".join(next(cards) for _ in range(length)) for length in lengths]


def stock_last(table):
    stock, rest = table.split("\n", 1)
    return rest + stock.replace("Talon", "Stock")


BARE_KLONDIKE = board("klondike-1").replace("<", "").replace(">", "")


@pytest.mark.parametrize(
    ("game", "pysol_name"),
    [
        ("golf", "golf"),
        ("klondike", "klondike"),
        ("klondike-3", "klondike_by_threes"),
        ("freecell", "freecell"),
    ],
)
def test_a_file_of_tables_gives_their_deals(tmp_path, game, pysol_name):
    deals = range(1, 21)
    tables = "".join(f"Class 3C\n{pysol_table(pysol_name, deal)}" for deal in deals)
    assert read(tmp_path, tables + PLAIN, game) == [*map(shuffled, deals), *DECKS]


@pytest.mark.parametrize(
    ("game", "table"),
    [
        ("golf", board("golf-1")),
        ("golf", stock_last(board("golf-1")).lower().replace(" ", ", ")),
        ("golf", board("golf-1").replace("Talon: ", "").replace("Foundations: ", "")),
        ("klondike", board("klondike-1")),
        ("klondike", stock_last(BARE_KLONDIKE)),
        ("freecell", board("freecell-1")),
    ],
    ids=lambda value: "",
)
def test_every_command_reads_a_table_as_its_deal(tmp_path, game, table):
    (tmp_path / "table").write_text(table)
    solve = ("solve", game, "--max-nodes", 2000)
    assert command(*solve, "--decks", tmp_path / "table") == command(*solve, "--deal", 1)
    assert read_deck(table, kind_named(game)) == DECKS[0]
    shown = command("replay", game, "--deck", table).out
    assert shown == command("replay", game, "--deal", 1).out.replace(", deal 1", "")


@pytest.mark.parametrize("deal", [1, 2, 3], ids=["columns", "with heads", "rows of eight"])
def test_solve_reads_each_form_of_freecell_board(tmp_path, deal):
    table, solve = board(f"freecell-{deal}"), ("solve", "freecell", "--json")
    assert read(tmp_path, table, "freecell") == [shuffled(deal)]
    by_number = json.loads(command(*solve, "--deal", deal).out)
    assert json.loads(command(*solve, "--deck", table).out) == by_number | {"deal": None}


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
@pytest.mark.parametrize(
    ("name", "owner"),
    [
        ("golf-1", "Golf"),
        ("klondike-1", "Klondike"),
        ("freecell-1", "FreeCell"),
        ("freecell-2", "FreeCell"),
    ],
)
def test_a_table_is_read_for_its_game_and_refused_by_name_for_others(kind, name, owner):
    result = command("replay", kind.name, "--deck", board(name))
    if kind.title.startswith(owner):
        assert result.status == 0
    elif len(kind.rules.PACK) > 52:
        assert result.refused("the deck has 52 cards")
    else:
        assert result.refused(f"a {owner} table, not a deal of {kind.title}")


@pytest.mark.parametrize(
    ("game", "table", "message"),
    [
        ("klondike", board("klondike-2"), "line 1: a table of JSON piles"),
        ("klondike", json.dumps(json.loads(board("klondike-2")), indent=2), "line 2: .*JSON piles"),
        ("klondike", stock_last(BARE_KLONDIKE).replace("Stock: ", ""), "rows, or a Klondike"),
        ("klondike", board("klondike-1").replace("<7H> TS", "TS <7H>"), "ends face down"),
        ("klondike", board("klondike-1").replace("\n", " "), "in no form that is read"),
        ("golf", board("golf-1").replace("\n", " "), "in no form that is read"),
        ("golf", board("golf-1").replace("\n", " / "), "a Golf table in lists"),
        *[
            ("golf", text, "a FreeCell table in lists")
            for text in (
                board("freecell-1").replace("\n", ", "),
                json.dumps(board("freecell-1")),
                json.dumps(list(map(str.split, board("freecell-1").splitlines())), indent=2),
            )
        ],
        ("klondike", "\n".join(rows(7, 6, 5, 4, 3, 2, 1, 24)), "in no form"),
        ("golf", board("golf-1").replace("4H\n", "\n4H "), "lines 1-9: .*in no form"),
        ("golf", "\n".join(rows(5, 5, 5, 5, 5, 5, 5, 17)), "in no form"),
        ("klondike", "\n".join(rows(1, 2, 3, 4, 5, 6, 7, 12, 12)), "in no form"),
        ("golf", board("golf-1").replace(" 4H", ""), "4H is missing"),
        *[
            ("golf", pysol_table(game, 1), "in no form that is read for Golf")
            for game in ("black_hole", "yukon", "seahaven", "eight_off")
        ],
    ],
    ids=lambda value: "",
)
def test_a_table_that_cannot_be_read_is_refused(tmp_path, game, table, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, table, game)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_plain_rows_are_in_dealing_order_for_every_game(tmp_path, kind):
    deck = shuffled(1, kind.rules.PACK)
    plain = [spread([*map(card_name, deck)], width) for width in range(1, 27)]
    assert read(tmp_path, "".join(plain), kind.name) == [deck] * len(plain)
    assert len(deck) > 52 or read(tmp_path, board("freecell-3"), kind.name) == [shuffled(3)]


@pytest.mark.parametrize(
    ("game", "lengths", "heads"),
    [
        ("pyramid", (1, 2, 3, 4, 5, 6, 7, 24), [""] * 8),
        ("pyramid", (1, 2, 3, 4, 5, 6, 7, 24), [""] * 7 + ["Talon: "]),
        ("golf", (7, 7, 7, 7, 7, 1, 16), [""] * 5 + ["Foundation: ", "Stock: "]),
        ("golf", (7, 7, 7, 7, 7, 17), [""] * 6),
        ("golf", (35, 1, 16), [""] * 3),
        ("klondike", (6, 5, 4, 3, 2, 1, 7, 24), [""] * 7 + ["Stock: "]),
        ("klondike", (6, 5, 4, 3, 2, 1, 7, 12, 12), [""] * 9),
        ("freecell", (8, 8, 8, 8, 8, 8, 4), [f"Row {n}: " for n in range(1, 8)]),
        ("freecell", (8, 8, 8, 8, 8, 8, 4), ["Freecells:\n"] + [""] * 6),
        ("tripeaks", (3, 6, 9, 10, 1, 23), [""] * 4 + ["Pile: ", "Stock: "]),
    ],
)
def test_rows_as_they_are_dealt_are_no_table(tmp_path, game, lengths, heads):
    text = "\n".join(head + row for head, row in zip(heads, rows(*lengths), strict=True))
    assert read(tmp_path, text, game) == DECKS[:1]


@pytest.mark.parametrize("indent", [None, 2])
def test_json_piles_are_read_only_in_dealing_order(tmp_path, indent):
    names = [card_name(card) for card in shuffled(1)]
    layout, stock, path = {"pyramid": names[:28]}, {"stock": names[28:]}, tmp_path / "piles.json"
    path.write_text(json.dumps(layout | stock, indent=indent))
    assert list(read_decks(path, PYRAMID)) == [shuffled(1)]
    path.write_text(json.dumps(stock | layout, indent=indent))
    assert command("solve", "pyramid", "--decks", path).refused("JSON piles")


TABLE_GAMES = ["golf", "klondike", "freecell"]
PART_PLAYED = "a table from the middle of a game"


@pytest.mark.parametrize(
    "path", sorted(FILES.with_name("part-played").iterdir()), ids=lambda path: path.name
)
def test_a_part_played_board_is_refused_as_that(path):
    assert command("solve", "freecell", "--decks", path).refused(PART_PLAYED)
    assert command("replay", "freecell", "--deck", path.read_text()).refused(PART_PLAYED)


def headed(lengths, **heads):
    """Rows of these lengths, with heads such as line0="FC:"."""
    return "\n".join(f"{heads.get(f'line{n}', '')}{row}" for n, row in enumerate(rows(*lengths)))


@pytest.mark.parametrize(
    ("game", "table"),
    [
        *[
            ("freecell", headed([6] * 8 + [4], line8=head))
            for head in ("Cells: ", "Zellen: ", "Cells\n", "\n")
        ],
        *[("freecell", headed([4] + [6] * 8, line0=head)) for head in ("FC: ", "")],
        *[("freecell", headed([8] * 6 + [4], line6=hole)) for hole in ("   ", "-- ", ",")],
        ("freecell", headed([7] * 7 + [3], line0="Founds: H-0 C-0 D-0 S-0\nFC:\n")),
        ("freecell", "\n".join(f": {row}" for row in rows(*[7] * 7, 3))),
        ("freecell", "Founds: H-5 C-A D-0 S-10\n" + headed([5] * 7)),
        ("freecell", board("freecell-1").replace(" AC", "")),
        ("golf", headed([15, 2] + [5] * 7)),
        ("golf", headed([16, 2, 4] + [5] * 6)),
        ("golf", headed([7] * 5 + [16, 1])),
        ("golf", headed([16, 5, 1] + [5] * 6, line0="Talon: ", line1="Foundations: ")),
        ("golf", headed([1, 16] + [5] * 7, line0="Talon: ", line1="Waste: ")),
        ("klondike", board("klondike-1").replace("\nQH", "\nFoundations: QH")),
        ("klondike", board("klondike-1").replace("<9S>", "9S")),
        ("klondike", headed([2, 1, 3, 4, 5, 6, 7, 24])),
    ],
    ids=lambda value: "",
)
def test_any_other_shape_is_refused_as_a_table(tmp_path, game, table):
    with pytest.raises(UserError, match=PART_PLAYED):
        read(tmp_path, PLAIN + table, game)


@pytest.mark.parametrize("between", [":", ": ", " :", " : ", "\t", "  ", ", ", " - ", "\n\n"])
@pytest.mark.parametrize("lengths", [(7, 7, 7, 7, 6, 6, 6, 6), (6, 7, 7, 7, 7, 6, 6, 6)])
def test_columns_are_refused_whatever_parts_them(tmp_path, between, lengths):
    within = "\n" if "\n" in between else " "
    text = between.join(row.replace(" ", within) for row in rows(*lengths))
    with pytest.raises(UserError, match="table"):
        read(tmp_path, text, "freecell")


def test_several_tables_on_a_line_are_not_taken_for_decks(tmp_path):
    columns = list(map(str.split, board("freecell-1").splitlines()))
    with pytest.raises(UserError, match="a FreeCell table in lists"):
        read(tmp_path, json.dumps([ONE, columns]), "freecell")


@pytest.mark.parametrize("ten", ["T", "10"])
def test_no_position_of_a_played_game_is_read_as_another(tmp_path, ten):
    kind, refused = kind_named("freecell"), 0
    for deal in range(1, 11):
        game, chance = Game(kind.rules, deal), random.Random(deal)
        while len(game.moves) < 10 and game.position.legal_moves():
            game.play(chance.choice(game.position.legal_moves()))
            columns, cells = game.position.columns, sum(game.position.cells, [])
            text = "".join(" ".join(map(card_name, pile)) + "\n" for pile in [cells, *columns])
            try:
                (deck,) = read(tmp_path, text.replace("T", ten), "freecell")
                assert kind.rules(deck).columns == columns
            except UserError as error:
                assert PART_PLAYED in str(error)
                refused += 1
    assert refused > 50


@pytest.mark.parametrize("game", TABLE_GAMES)
def test_a_line_that_an_editor_wrapped_is_in_dealing_order(tmp_path, game):
    line = "Tuesday's deck: " + " ".join(ONE).replace("T", "10")
    wrapped = [textwrap.fill(line, width) + "\n" for width in range(36, 130, 3)]
    assert read(tmp_path, "".join(wrapped), game) == DECKS[:1] * len(wrapped)


@pytest.mark.parametrize("game", TABLE_GAMES)
def test_padding_and_even_groups_make_no_table(tmp_path, game):
    tens = [name.replace("T", "10") for name in ONE]
    texts = [
        *[spread([pad(name, 3) for name in tens], 8) for pad in (str.ljust, str.rjust)],
        " ".join(ONE).replace(" ", "  ", 2),
        " / ".join(rows(13, 13, 13, 13)),
        json.dumps([row.split() for row in rows(*[8] * 6, 4)]),
    ]
    assert read(tmp_path, "\n".join(texts), game) == DECKS[:1] * len(texts)


FRENCH_SUITS = ["trèfle", "carreau", "coeur", "pique"]
FRENCH_RANKS = "as deux trois quatre cinq six sept huit neuf dix valet dame roi"


@pytest.mark.parametrize(
    ("spell", "widths"),
    [
        (lambda card: f"{card_name(card)[0]} {FRENCH_SUITS[card % 4]}", (52, 13, 1)),
        (lambda card: f"{FRENCH_SUITS[card % 4]}{card // 4 + 1}", (52, 13, 1)),
        (lambda card: f"{FRENCH_RANKS.split()[card // 4]} de {FRENCH_SUITS[card % 4]}", (52,)),
        (lambda card: f"image{card}.png", (52,)),
        (lambda card: str(127137 + card), (52,)),
    ],
    ids=range(5),
)
def test_a_deck_in_an_unknown_spelling_is_never_skipped(tmp_path, spell, widths):
    for width in widths:
        unknown = "Deck 2: " + spread(list(map(spell, DECKS[0])), width)
        for text in (unknown + PLAIN, PLAIN + unknown):
            with pytest.raises(UserError, match="cards are written like"):
                read(tmp_path, text)


def test_columns_that_play_has_left_even_are_not_taken_for_rows(tmp_path):
    columns = played(kind_named("freecell"), 4094, "4D:7 QH:6 9H:5").position.columns
    assert list(map(len, columns)) == [7] * 7 + [3]
    with pytest.raises(UserError, match=PART_PLAYED):
        read(tmp_path, "\n".join(" ".join(map(card_name, each)) for each in columns), "freecell")
