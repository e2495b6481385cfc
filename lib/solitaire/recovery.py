"""After an exception: tell the player in a few words, then carry on from the save."""

import traceback

from engine.games import GAMES
from solitaire.modules import forget, load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from solitaire.app import App


def run(app: "App", error: Exception) -> "Iterator[None]":
    traceback.print_exception(error)
    app.saver.forget_touches()  # what is in memory may be half changed
    app.drop_table()
    words = f"{type(error).__name__}: " + " ".join([word[:24] for word in str(error).split()])[:70]
    if hasattr(app, "player"):
        words += f"\n\n{GAMES[app.player.kind][1]}, deal {app.player.game.deal}"
    set_aside = app.failures > 1
    if set_aside:
        words += "\nThat game is set aside, at no cost. The totals are kept."

    def resume() -> None:
        app.failures = min(app.failures, 2)
        restore = load("solitaire.saving.restore")
        if not app.saver.body:  # start-up failed before it had read the save
            restore.read_newest(app.saver)
        restore.restore(app, set_aside)
        forget("solitaire.saving.restore", "solitaire.saving.reading")
        app.to_table()

    yield from app.opening("notice", "Something went wrong", words, resume)
