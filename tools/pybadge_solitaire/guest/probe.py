"""Looks into a running app, on either interpreter, for what a player would see at a glance."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STEP_MS = 10  # of the virtual clock

# Levels of being busy; each includes those before it.
LOADING = 0
MOVING = 1  # animation and search
SAVING = 2  # sounds too


def busy(app: "Any", level: int) -> bool:
    if app.loading:
        return True
    if level >= MOVING and app.screen.task:
        return True
    if level < SAVING or app.screen.IS_NOTICE:
        return False
    return bool(app.effects.playing or app.saver.pending())


def look(app: "Any") -> "dict[str, Any]":
    screen = app.screen
    at_table = screen is app.table
    seen = {
        "screen": "table" if at_table else type(screen).__module__.split(".")[-1],
        "dismissible": bool(getattr(screen, "then", None)),
        "message": screen.message.text,
    }
    if hasattr(app, "player"):
        player = app.player
        position = player.game.position
        seen["kind"], seen["total"] = player.kind, player.total
        seen["deal"], seen["moves"] = player.game.deal, list(player.game.moves)
        seen["verdict"] = player.game.verdict
        seen["won"], seen["score"] = position.won(), position.score()
    if at_table:
        cursor = screen.cursor
        seen["looks"] = list(screen.cards.looks)
        seen["spots"] = [list(moves) for _, moves in cursor.spots]
        seen["index"], seen["choice"] = cursor.index, cursor.choice
        seen["offer"], seen["ended"] = list(screen.offer), screen.ended
        seen["asking"] = bool(screen.question)
    elif hasattr(screen, "items"):
        seen["items"], seen["item"] = [item.text for item in screen.items], screen.index
    return seen
