"""Looks into a running app, on either interpreter, for what a player would see at a glance."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STEP_MS = 10  # of the virtual clock

# Levels of being busy; each includes those before it.
LOADING = 0
MOVING = 1  # animation and search
SAVING = 2  # sounds too

# Of solitaire.controls.states, whose constants the compiled build does not keep.
MOVING_STATE, ASKING_STATE, ENDED_STATE = 1, 3, 5


def busy(app: "Any", level: int) -> bool:
    if app.loading:
        return True
    director = app.director
    screen, table = director.screen, director.table
    if level >= MOVING and (
        app.director.search or getattr(screen, "motion", None) or getattr(screen, "search", None)
    ):
        return True
    if level >= MOVING and screen is table:
        controls = table.controls
        if controls.state in (MOVING_STATE, ENDED_STATE) or controls.prompt.fresh:
            return True
    if level < SAVING or screen.IS_NOTICE:
        return False
    return bool(app.session.effects.playing or app.saver.pending())


def look(app: "Any") -> "dict[str, Any]":
    screen, session = app.director.screen, app.session
    ending, rows = getattr(screen, "ending", None), getattr(screen, "rows", None)
    name = type(screen).__module__.split("screens")[-1][1:]
    if ending:  # it lies over the table, and passes on the table's buttons
        name, screen = "table", app.director.table
    controls = getattr(screen, "controls", None)
    seen = {
        "screen": "welcome" if getattr(screen, "welcoming", False) else name,
        "dismissible": name == "notice" and bool(screen.then),
        "message": ending.headline if ending else screen.message.text,
    }
    seen["ignored"] = session.buttons.ignored(app.hardware.ticks())
    if hasattr(session, "player"):
        player = session.player
        position = player.game.position
        seen["kind"], seen["total"] = player.kind, player.total
        seen["deal"], seen["moves"] = player.game.deal, list(player.game.moves)
        card = player.round
        seen["round"] = {
            "number": card.number,
            "deals": list(card.deals),
            "scores": card.scores[:],
            "best": list(card.bests),
            "aided": card.aided[: len(card.scores)],
        }
        seen["in_round"], seen["place_in_round"] = card.is_on(), card.deal_in_hand
        seen["verdict"] = session.plan.verdict
        seen["won"], seen["score"] = position.won(), position.score()
    if ending:
        seen["choices"], seen["chosen"] = [label for label, _ in ending.options], ending.index
    if rows is not None:
        seen["items"], seen["item"] = rows.labels, rows.chosen
        seen["number"] = getattr(screen, "number", 0)
    elif controls:
        cursor = controls.cursor
        piles = screen.cards.stage.piles if screen.cards else controls.piles
        seen["piles"] = [[list(pile.cards), list(pile.free)] for pile in piles]
        seen["spots"] = [list(moves) for _, moves in cursor.spots]
        if cursor.spots:  # Up and Down visit these too
            seen["spots"][cursor.index] += [None] * len(cursor.peeks) * bool(cursor.moves())
        seen["index"], seen["choice"] = cursor.index, cursor.choice
        seen["offer"], seen["ended"] = list(cursor.offer), controls.state == ENDED_STATE
        seen["asking"] = controls.state == ASKING_STATE
    return seen
