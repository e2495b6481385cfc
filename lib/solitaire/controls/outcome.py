"""Works out what a result says and offers."""

from engine import const
from engine.booking import records_beaten
from engine.round import DEALS
from engine.verdicts import LOST, WINNABLE
from solitaire.books import verdict_of
from solitaire.controls.requests import (
    BACK_TO_A_WIN,
    LOOK,
    SHOW_RESULT,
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
    session, layout, game = controls.session, controls.layout, controls.game
    player, position = session.player, game.position
    note, place = controls.prompt.words or session.news.words, player.round.deal_in_hand
    session.news.tell("")
    headline, reckoning = layout.ending() or _plain_ending(controls)
    onward: tuple[str, Request] = ("Next deal", NewGame(player.kind))
    retry: list[tuple[str, Request]] = [("Retry", NewGame(player.kind, game.deal))]
    verdict = ""
    if place:
        onward, retry = ("Scorecard" if place < DEALS else "Finish", NextInRound()), []
        best = player.round.bests[place - 1]
        verdict = "✓ The best possible!" if position.score() == best else f"Best possible +{best}"
    elif not position.won():
        verdict = _verdict_line(player)
    lines = [line for line in [reckoning] + _figure_lines(player) + [note, verdict] if line]
    if position.won():
        return None, (headline, lines, [onward] + retry)
    summary = headline
    if game.given_up:
        summary = headline = "Given up"
    elif controls.stock_move is not None:
        summary = "Cleared! No more can go" if position.cleared() else "The stock cannot help"
    score = position.score()
    cost = f"{position.left()} left" if score is None else "Score " + signed(score)
    brief = summary, [cost, note], [onward, ("More", SHOW_RESULT)]
    return brief, (headline, lines, [("Table", LOOK)] + retry + _ways_to_a_win(session))


def _plain_ending(controls: "Controls") -> tuple[str, str]:
    position = controls.game.position
    if position.won():
        return "You won!", ""
    return controls.layout.DEAD_END, counted(position.left(), "card") + " left"


def _figure_lines(player: "Player") -> list[str]:
    """The lines about the moves and the time, the points, the total and any record."""
    game, lines = player.game, []
    if game.position.won():
        time = " and " + duration(game.seconds()) if game.clock else ""
        lines.append(f"In {game.move_count()} moves{time}")
    if points := game.position.points(game.moves):
        earned, lost = points
        lines.append(f"{counted(earned - lost, 'point')} ({earned} less {lost})")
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


def _ways_to_a_win(session: "Session") -> list[tuple[str, Request]]:
    player = session.player
    options: list[tuple[str, Request]] = []
    if session.grade and not player.round.deal_in_hand:  # the scorecard shows it, once it is booked
        options.append(("Show me", Open("showing", player.kind, player.game.deal, b"", SHOW_TABLE)))
    if session.grade and player.game.moves:
        options.append(("Go back", BACK_TO_A_WIN))
    return options
