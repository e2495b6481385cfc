import tracemalloc

import pytest

from engine.cards import shuffled
from pybadge_solitaire.decks import read_decks
from pybadge_solitaire.errors import UserError
from pybadge_solitaire.notation.cards import card_name

DECKS = [shuffled(1), shuffled(2)]
ONE, TWO = ([card_name(card) for card in deck] for deck in DECKS)
PLAIN = f"{' '.join(ONE)}\n{' '.join(TWO)}\n"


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
        (PLAIN + "The end", "line 3: 'The' is not a card"),
        (" ".join(card[::-1] for card in ONE) + "\n" + PLAIN, "line 1: 'DJ' is not a card"),
        ("".join(ONE) + "\n" + PLAIN, "line 1: 'JD2D.*' is not a card"),
        ("", "no decks"),
        ("Call me Ishmael.\n" * 99, "not a file of decks"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("AS " * 30_000, "line 1: longer than 64 KB"),
    ],
    ids=lambda value: "",
)
def test_a_bad_file_is_refused_with_its_place_and_cause(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, content)


def test_memory_does_not_grow_with_the_number_of_decks(tmp_path):
    (tmp_path / "decks").write_text(PLAIN * 500)
    tracemalloc.start()
    count = sum(1 for _ in read_decks(tmp_path / "decks"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000 and peak < 100_000
