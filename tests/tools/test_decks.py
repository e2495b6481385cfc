import json
import tracemalloc
from pathlib import Path

import pytest

from engine.cards import shuffled
from pybadge_solitaire.decks import read_deck, read_decks
from pybadge_solitaire.host.errors import UserError
from pybadge_solitaire.notation.cards import card_name
from rig import command

DECKS = [shuffled(1), shuffled(2)]
ONE, TWO = ([card_name(card) for card in deck] for deck in DECKS)
PLAIN = f"{' '.join(ONE)}\n{' '.join(TWO)}\n"
FILES = Path(__file__).parents[1] / "data" / "deck-files"
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def glyph(name):
    return chr(0x1F0A1 + 16 * "SHDC".index(name[1]) + "A23456789TJ-QK".index(name[0]))


def each(form, gap=" ", spell=str):
    return "".join(
        form.format(gap.join(map(spell, deck)), n=n) + "\n" for n, deck in enumerate((ONE, TWO), 1)
    )


def spread(cards, width=13):
    return "".join(" ".join(cards[at : at + width]) + "\n" for at in range(0, len(cards), width))


def read(tmp_path, content):
    (tmp_path / "decks").write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_decks(tmp_path / "decks"))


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
    assert read(tmp_path, content) == DECKS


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
    assert list(read_decks(path)) == [shuffled(deal) for deal in deals]


def test_one_deck_takes_the_same_spellings():
    start = command("replay", "pyramid", "--deck", "Mine: " + "".join(map(glyph, ONE)))
    assert start.status == 0 and start == command("replay", "pyramid", "--deck", " ".join(ONE))
    with pytest.raises(UserError, match="more than one deck"):
        read_deck(PLAIN)


def test_a_dash_is_standard_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("-").write_text("not this file")
    with (FILES / "1-2-numbered.txt").open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        result = command("solve", "pyramid", "--decks", "-", "--max-nodes", 1, "--json")
    assert [answer["deal"] for answer in result.objects] == [1, 2]


def test_memory_does_not_grow_with_the_number_of_decks(tmp_path):
    (tmp_path / "decks").write_text(PLAIN * 500)
    tracemalloc.start()
    count = sum(1 for _ in read_decks(tmp_path / "decks"))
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
        "{} # {}",
    ],
)
def test_no_sign_or_stray_card_in_another_column_costs_a_deck(tmp_path, form):
    rows = [form.format(" ".join(deck), " ".join(ONE), n=n) for n, deck in enumerate((ONE, TWO), 1)]
    assert (
        read(tmp_path, "\n".join(["S O L I T A I R E  D E C K S", "♠ ♥ ♦ ♣ " * 9, *rows])) == DECKS
    )


def test_a_deck_can_be_commented_out(tmp_path):
    assert read(tmp_path, f"# {' '.join(TWO)}\n#{' '.join(ONE)}\n{PLAIN}") == DECKS


def test_columns_sorted_as_text_are_put_back_in_order(tmp_path):
    order = sorted(range(52), key=lambda at: str(at + 1))
    rows = [[f"card{at + 1}" for at in order], *([deck[at] for at in order] for deck in (ONE, TWO))]
    assert read(tmp_path, "\n".join(map(",".join, rows))) == DECKS
