import os
import struct
import zlib

import pytest
from PIL import Image

from engine.cards import shuffled
from pybadge_solitaire.notation.cards import card_name
from rig import (
    ACES_HIGH,
    DATA,
    LINES,
    SAVE,
    command,
    line,
    save_file,
    tree,
)

DECK = [card_name(card) for card in shuffled(1)]


@pytest.mark.parametrize("win", LINES, ids=lambda win: f"{win.kind.name}-{win.deal}")
def test_replay_wins_every_line(win):
    (end,) = command("replay", win.kind.name, "--deal", win.deal, *win.words, "--json").objects
    assert (end["status"], end["legal"], end.get("score")) == ("won", [], win.score)
    assert end["left"] == (4 if win.kind == ACES_HIGH else 0)


def test_replay_fields():
    result = command(
        "replay", "pyramid", "--json", "--deck", " ".join(DECK), "ts+3c", "turn", "undo"
    )
    assert result.objects == [
        {
            "game": "pyramid",
            "deal": None,
            "status": "playing",
            "left": 50,
            "legal": ["AS+QH", "AH+QH", "turn"],
            "pass": 1,
            "score": -50,
        }
    ]
    assert "Pile 3: KC" in command("replay", "aces-high", "--deal", 2).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay chess --deal 1", "unknown game 'chess'"),
        ("replay pyramid --deal 0", "1 to 999999"),
        ("replay pyramid --deal 1000000", "1 to 999999"),
        ("replay pyramid", "--deal"),
        ("replay pyramid --deal 1 turn KS", "move 2 (KS) is illegal: KS is not available"),
        ("replay pyramid --deal 1 AS+AH", "do not total 13"),
        ("replay pyramid --deal 1 AS", "only a king"),
        ("replay pyramid --deal 1 redeal", "stock is not empty"),
        ("replay pyramid --deal 1 undo", "nothing to undo"),
        ("replay pyramid --deal 1 deal", "a Pyramid move is"),
        ("replay aces-high --deal 2 KC", "no higher card"),
        ("replay aces-high --deal 2 QC KC:2", "lone card"),
        ("replay aces-high --deal 2 KC:5", "1 to 4"),
        ("replay aces-high --deal 2 " + " ".join(line(ACES_HIGH, 2)) + " undo", "already won"),
        ("replay pyramid --deck " + ",".join(DECK[:-1]), "6H is missing"),
        ("replay pyramid --deck " + ",".join([*DECK[:-1], "JD"]), "JD is doubled"),
        ("solve pyramid --deal 9-3", "backwards"),
        ("solve pyramid --deal 1 --max-nodes 0", "above 0"),
        ("solve relaxed-pyramid --deal 1 --goal score", "no goal 'score'"),
        ("solve aces-high --deal 1 --goal clear", "no goal 'clear'"),
        ("solve pyramid --decks nowhere", "nowhere"),
        ("play --script JUMP --state state --screenshot end.png", "script word 1 (JUMP)"),
        ("play --script wait:soon", "milliseconds"),
        ("play --script hold:X:5", "hold:BUTTON:MS"),
        ("play --script B --screenshot nowhere/end.png --state state", "nowhere/end.png"),
        ("play --board gameboy", "gameboy"),
        ("install .", "not a CircuitPython drive"),
        ("stats --state .", "no save"),
    ],
)
def test_bad_input_gets_one_line_and_writes_nothing(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = command(*arguments.split())
    assert result.refused(cause), result.err
    assert not result.out and not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="no file there can have such a name")
@pytest.mark.parametrize(
    "arguments",
    [
        "replay pyramid --deal 1 {}",
        "replay pyramid --deal 1 --{}",
        "solve pyramid --decks {}",
        "play --script {}",
        "play --script B --screenshot {}/end.png",
        "stats {}",
        "install {}",
        "build --source --out {}",
    ],
)
def test_control_characters_are_spelt_out(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = command(*arguments.format("a\x1b[2J\x07\x08\x7f\x9b\u202e").split())
    printed = result.out + result.err
    assert r"a\x1b[2J\x07\x08\x7f\x9b\u202e" in printed and printed.replace("\n", "").isprintable()


def test_with_no_screen_play_says_how_to_run_a_script(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    assert command("play").refused("--script")


def test_a_script_plays_takes_pictures_and_reports(tmp_path):
    first, last = tmp_path / "first.png", tmp_path / "last.png"
    script = f"shot:{first} 3C+TS B wait:200 hold:SELECT:100"
    (end,) = command(
        "play", "--deal", 1, "--script", script, "--screenshot", last, "--json"
    ).objects
    assert (end["left"], end["presses"], end["total"]) == (50, 5, 0) and "50 left" in end["text"]
    with Image.open(first) as before, Image.open(last) as after:
        assert before.size == after.size == (160, 128) and before.tobytes() != after.tobytes()


def test_state_resumes_and_a_new_deal_costs_what_it_would_from_the_menu(tmp_path):
    def play(*arguments):
        return command("play", "--state", tmp_path, "--json", "--script", *arguments).objects[0]

    play("3C+TS", "--deal", 1)
    assert play("")["left"] == 50
    end = play("", "--game", "aces-high")
    assert (end["game"], end["total"]) == ("aces-high", -50)


def test_stats_prints_a_replay_command_that_gives_the_position(tmp_path):
    (tmp_path / SAVE).write_bytes((DATA / "format-1.sav").read_bytes())
    (tmp_path / "boot_out.txt").touch()
    before, result = tree(tmp_path), command("stats", tmp_path, "--json")
    (stats,) = result.objects
    assert stats["total"] == -2 and "newer save" in result.err and tree(tmp_path) == before
    assert [(row["played"], row["won"]) for row in stats["games"].values()][:2] == [(2, 1), (1, 1)]
    assert stats["replay"] == "pybadge-solitaire replay pyramid --deal 1 3C+TS AH+QH turn"
    assert stats["replay"] in command("stats", "--state", tmp_path).out


@pytest.mark.parametrize(
    ("name", "expected", "words"),
    [
        ("format-1.sav", [None, None, [], 0], "Pyramids cleared: 0"),
        (
            "format-2.sav",
            [0, 26.0, [{"won": True, "left": 0}, {"won": False, "left": 52}], 1],
            "26.0  won 52",
        ),
    ],
)
def test_stats_gives_the_cards_left_from_either_format(name, expected, words):
    games = command("stats", DATA / name, "--json").objects[0]["games"]
    fields = ("fewest_left", "average_left", "last_ten", "cleared")
    assert [games["pyramid"][field] for field in fields] == expected
    assert "cleared" not in games["aces-high"] and words in command("stats", DATA / name).out


def test_stats_refuses_what_it_cannot_read(tmp_path):
    (tmp_path / SAVE).write_bytes(b"rubbish" * 999)
    assert command("stats", "--state", tmp_path).refused("holds no saved game")
    newer = b"SOLI\5\0\1\0\0\0" + bytes(498)
    (tmp_path / SAVE).write_bytes(save_file(newer + struct.pack("<I", zlib.crc32(newer))))
    assert command("stats", "--state", tmp_path).refused("newer version")
