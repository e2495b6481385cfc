"""Books each game exactly once: a win as it happens, anything else when it is left."""

from engine import const
from engine.game import Game
from engine.player import MOST_GAMES, Player
from engine.records import GameRecord, RoundsRecord, game_record_at
from engine.round import Round

# Counters stop at the most that a save can hold.
_MOST_TOTAL = 0x7FFFFFFF
_MOST_LONG = 0xFFFFFFFF
_MOST_SHORT = const(0xFFFF)


def book(player: Player) -> None:
    """Enter the game in hand, as it stands."""
    game = player.game
    player.beaten = records_beaten(player)
    game.booked = True
    record = GameRecord(player, player.kind)
    score = game.position.score()
    if score is not None:
        _book_score(player, score)
        record.best_score = max(record.best_score, score) if record.played else score
    _book_result(record, game.position.won(), game.position.left(), game.aided)
    if game.position.won() and not game.aided:
        _book_bests(record, game)
    record.store()


def _book_score(player: Player, score: int) -> None:
    game, card = player.game, player.round
    player.total = max(-_MOST_TOTAL - 1, min(player.total + score, _MOST_TOTAL))
    player.cleared = min(player.cleared + game.position.cleared(), _MOST_LONG)
    if card.deal_in_hand:
        card.scores.append(score)
        card.aided[card.deal_in_hand - 1] = game.aided


def book_loss(player: Player, kind: int, left: int) -> None:
    """Of a game that was waiting."""
    record = GameRecord(player, kind)
    _book_result(record, False, left, False)
    record.store()


def _book_result(record: GameRecord, won: bool, left: int, aided: bool) -> None:
    record.played = min(record.played + 1, _MOST_LONG)
    record.won = min(record.won + won, _MOST_LONG)
    record.unaided = min(record.unaided + (won and not aided), _MOST_LONG)
    record.streak = min(record.streak + 1, _MOST_SHORT) if won else 0
    record.best_streak = max(record.best_streak, record.streak)
    record.fewest_left = min(record.fewest_left, left) if record.counted else left
    if record.counted < _MOST_SHORT:  # the sum stops with its count, so the average stays true
        record.counted += 1
        record.sum_left += left
    record.last_ten.append((won, left))


def _book_bests(record: GameRecord, game: Game) -> None:
    moves, points, seconds = game.move_count(), game.points() or 0, game.seconds()
    record.most_points = max(record.most_points, points) if record.fewest_moves else points
    record.fewest_moves = min(record.fewest_moves or moves, moves)
    if seconds:
        record.best_seconds = min(record.best_seconds or seconds, seconds)


def records_beaten(player: Player) -> list[str]:
    """The records to tell of, that the game in hand has set or would set if it were booked now."""
    if player.game.booked:
        return player.beaten
    record, game = GameRecord(player, player.kind), player.game
    position = game.position
    if game.aided or not record.played:
        return []
    if not position.won():
        return ["fewest"] if record.counted and position.left() < record.fewest_left else []
    score = position.score()
    beaten = []
    if score is not None and score > record.best_score:
        beaten.append("score")
    if record.streak and record.streak >= record.best_streak:
        beaten.append("streak")
    if record.fewest_moves:
        if game.move_count() < record.fewest_moves:
            beaten.append("moves")
        if 0 < game.seconds() < record.best_seconds:
            beaten.append("time")
        if (game.points() or 0) > record.most_points:
            beaten.append("points")
    return beaten


def leave_game(player: Player) -> None:
    """Pay for the game in hand. A deal of a round that is left untouched will come back."""
    card = player.round
    if player.leaving_costs():
        book(player)
    elif card.deal_in_hand:
        card.aided[card.deal_in_hand - 1] = player.game.aided
    card.deal_in_hand = 0
    player.beaten = []


def finish_round(player: Player) -> None:
    card, record = player.round, RoundsRecord(player)
    card.first_attempt = not record.was_tried(card.number)
    record.mark_tried(card.number)
    record.finished = min(record.finished + 1, _MOST_SHORT)
    score = sum(card.scores)
    is_best = score > record.best_score or not record.best_round
    if is_best and card.first_attempt and not any(card.aided):
        record.best_round, record.best_score = card.number, score
    record.store()


def give_up_round(player: Player, has_held_deal: bool = False) -> bool:
    """True if it had begun, and so counts as tried."""
    card, game, record = player.round, player.game, RoundsRecord(player)
    touched = bool(card.deal_in_hand) and (game.started or game.aided)
    begun = touched or has_held_deal or bool(card.scores) or any(card.aided)
    if begun:
        record.mark_tried(card.number)
        record.store()
    player.round = Round()
    return begun


def reset_statistics(player: Player) -> None:
    """The rounds that have been tried stay tried."""
    start, end = game_record_at(0), game_record_at(MOST_GAMES)
    player.records[start:end] = bytes(end - start)
    player.cleared = 0
    player.beaten = []
    record = RoundsRecord(player)
    record.finished = record.best_round = record.best_score = 0
    record.store()
