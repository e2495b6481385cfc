"""Works out what a result says and offers."""

from engine import const
from engine.booking import records_beaten, seconds_of
from engine.round import DEALS
from engine.verdicts import LOST, WINNABLE
from solitaire.books import verdict_of
from solitaire.controls.requests import (
    BACK_TO_A_WIN,
    LOOK,
    SHOW_TABLE,
    NewGame,
    NextInRound,
    Open,
    Request,
)
from solitaire.words import counted, duration, signed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.player import Player
    from solitaire.controls.controls import Controls
    from solitaire.controls.ending import Outcome
    from solitaire.controls.session import Session

_LINE = const(28)  # the characters that always fit
_RECORDS = {"score": "Best score!", "fewest": "Fewest left so far", "streak": "Best streak!"}
_VERDICTS = {WINNABLE: "Could have been won", LOST: "This deal cannot be won"}


def sum_up(controls: "Controls") -> "Outcome":
    session, layout, position = controls.session, controls.layout, controls.game.position
    player, note, verdict = session.player, controls.prompt.words or session.news.words, ""
    session.news.tell("")
    headline, reckoning = layout.ending() or _plain_ending(controls)
    if place := player.round.deal_in_hand:
        best = player.round.bests[place - 1]
        matched = position.score() == best
        note = note or ("✓ The best possible!" if matched else f"Best possible +{best}")
    elif not position.won():
        verdict = _verdict_line(player)
    is_stuck = controls.stock_move is not None and session.given_up != "Given up"
    has_room = not (note and verdict)
    lines = [reckoning, "Nothing in the stock can help" * (is_stuck and has_room)]
    lines += _figure_lines(player) + [note, verdict]
    return session.given_up or headline, [line for line in lines if line], _options_of(session)


def _plain_ending(controls: "Controls") -> tuple[str, str]:
    position = controls.game.position
    if position.won():
        return "You won!", ""
    return controls.layout.DEAD_END, counted(position.left(), "card") + " left"


def _figure_lines(player: "Player") -> list[str]:
    """The lines about the moves and the time, the points, the total and any record."""
    game, lines = player.game, []
    if game.position.won():
        time = " and " + duration(seconds_of(game)) if game.clock else ""
        lines.append(f"In {len(game.moves)} moves{time}")
    if points := game.position.points(game.moves):
        earned, lost = points
        lines.append(f"{counted(earned - lost, 'point')}: earned {earned}, lost {lost}")
    beaten, score = records_beaten(player), game.position.score()
    bests = [record for record in beaten if record not in _RECORDS]
    news = [_RECORDS[record] for record in beaten if record in _RECORDS][:1]
    if bests:
        news = ["New record: " + ", ".join(bests)]
    if score is not None:
        news.insert(0, f"New total {signed(player.total + score * player.leaving_costs())}")
    return lines + (news if len("".join(news)) > _LINE else ["\n".join(news)])


def _verdict_line(player: "Player") -> str:
    """Of the deal of a game that is lost."""
    game = player.game
    is_dead = not game.moves and game.position.stuck()
    verdict = LOST if is_dead else verdict_of(player.kind, game.deal or 1)
    return _VERDICTS.get(verdict, "Not known if it can be won")


def _options_of(session: "Session") -> list[tuple[str, Request]]:
    player = session.player
    game, place = player.game, player.round.deal_in_hand
    options: list[tuple[str, Request]] = [
        ("Next deal", NewGame(player.kind)),
        ("Retry", NewGame(player.kind, game.deal)),
    ]
    if place:
        options = [("Scorecard" if place < DEALS else "Finish", NextInRound())]
    if game.position.won():
        return options
    options.append(("Table", LOOK))
    if session.grade and not place:  # in a round, the scorecard shows it once the deal is booked
        options.append(("Show me", Open("showing", player.kind, game.deal, b"", SHOW_TABLE)))
    if session.grade and game.moves:
        options.append(("Go back", BACK_TO_A_WIN))
    return options
