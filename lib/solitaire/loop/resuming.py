"""Makes a game the one in hand. A stored one is first replayed, with a word if that is slow."""

from displayio import Group

from engine import const
from engine.game import Game
from engine.waiting import StoredGame
from solitaire.books import grade_of
from solitaire.controls.session import Session
from solitaire.device.hardware import Hardware
from solitaire.device.size import HEIGHT, WIDTH
from solitaire.drawing.colours import ACCENT, SHADE
from solitaire.drawing.text import BAR_HEIGHT, Text, ink
from solitaire.scene import CENTRED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games import RulesOf

_LONG_GAME = const(320)  # bytes; a shorter one is back before progress could be read


def resume(hardware: Hardware, rules_of: "RulesOf", stored: StoredGame) -> Game | None:
    """None if the rules reject it."""
    bar, shown = None, -1
    if stored.size > _LONG_GAME:
        bar = Text(0, (HEIGHT - BAR_HEIGHT) // 2, WIDTH, align=CENTRED, paper=ink(ACCENT, SHADE))
        group = Group()
        group.append(bar)
        hardware.display.root_group = group  # until the next screen takes its place
    for percent in stored.replay(rules_of):
        if bar is not None and percent // 10 != shown:
            shown = percent // 10
            bar.show(f"Resuming your game: {shown * 10}%")
            hardware.display.refresh()
    return stored.game


def take_up(session: Session, kind: int, game: Game) -> None:
    session.player.kind, session.player.game = kind, game
    session.grade = grade_of(kind, game.deal or 1)
    session.forget_game()


def why_held(stored: StoredGame) -> str:
    return (
        f"The saved moves of {stored.label()} do not fit its rules as they now are.\n\n"
        "It waits until its files are as they were. Switch game can also deal it anew."
    )
