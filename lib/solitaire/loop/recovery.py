"""After an exception: tell the player in a few words, then carry on from the save."""

import traceback

from engine.games import GAMES
from solitaire.controls.requests import Open, Request, Resume
from solitaire.controls.session import Session
from solitaire.device.size import WIDTH
from solitaire.drawing.font import FONT
from solitaire.loop.tracing import where

_ROOM = WIDTH - 6


def _fitted(text: str, most_lines: int) -> str:
    """Its first lines. A word too wide for a line is likely a path, so that keeps its end."""
    words = []
    for word in text[:120].split():
        while FONT.measure(word.encode()) > _ROOM:
            word = word[1:]
        words.append(word)
    return str(b"\n".join(FONT.wrap(" ".join(words), _ROOM)[:most_lines]), "utf-8")


def explain(error: Exception, session: Session, failures: int) -> Request:
    """`failures` counts those in a row, this one included."""
    traceback.print_exception(error)
    words = _fitted(f"{type(error).__name__}: {error}", 3)
    words += "\n" + _fitted(where(error).replace("lib/solitaire/", ""), 2)
    if hasattr(session, "player"):
        words += f"\n\n{GAMES[session.player.kind].title}, deal {session.player.game.deal}"
    if failures > 2:  # another game failed too, so the fault is not in the save
        words += "\nThis keeps failing. Mend that file, or install again."
    elif failures > 1:
        words += "\nThat game waits until it is mended. The others still play."
    return Open("notice", "Something went wrong", words, Resume(failures - 1))
