"""Works out what a result says and offers. It is dropped before the result is drawn."""

from solitaire.controls.summing_up import figure_lines, options_of, plain_ending, verdict_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from solitaire.controls.controls import Controls
    from solitaire.controls.ending import Outcome


def run(controls: "Controls") -> "Outcome":
    session, layout, position = controls.session, controls.layout, controls.game.position
    player, note, verdict = session.player, controls.prompt.words or session.news.words, ""
    session.news.tell("")
    headline, reckoning = layout.ending() or plain_ending(controls)
    if place := player.round.deal_in_hand:
        best = player.round.bests[place - 1]
        matched = position.score() == best
        note = note or ("✓ The best possible!" if matched else f"Best possible +{best}")
    elif not position.won():
        verdict = verdict_line(player)
    is_stuck = controls.stock_move is not None and session.given_up != "Given up"
    has_room = not (note and verdict)
    lines = [reckoning, "Nothing in the stock can help" * (is_stuck and has_room)]
    lines += figure_lines(player) + [note, verdict]
    return session.given_up or headline, [line for line in lines if line], options_of(session)
