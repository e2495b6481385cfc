"""After an exception: tell the player in a few words, then carry on from the save."""

import traceback

from engine.games import GAMES
from solitaire.controls.requests import Open, Request, Resume
from solitaire.controls.session import Session
from solitaire.loop.tracing import where


def run(error: Exception, session: Session, set_aside: bool) -> Request:
    traceback.print_exception(error)
    words = f"{type(error).__name__}: " + " ".join([word[:24] for word in str(error).split()])[:70]
    words += "\n" + where(error).replace("lib/solitaire/", "")
    if hasattr(session, "player"):
        words += f"\n\n{GAMES[session.player.kind].title}, deal {session.player.game.deal}"
    if set_aside:
        words += "\nThat game is set aside, at no cost. The totals are kept."
    return Open("notice", "Something went wrong", words, Resume(set_aside))
