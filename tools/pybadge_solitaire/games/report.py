"""A game's position and a round's scorecard, as the commands print it."""

from typing import Any

from engine.game import Game
from pybadge_solitaire.games.kinds import Kind


def legal_words(kind: Kind, game: Game) -> list[str]:
    return [kind.notation.word(game.position, move) for move in game.position.legal_moves()]


def position_fields(kind: Kind, game: Game) -> dict[str, object]:
    return {
        "game": kind.name,
        "deal": game.deal,
        "status": game.status(),
        "left": game.position.left(),
        "legal": legal_words(kind, game),
        **kind.notation.fields(game.position),
        **({} if game.points() is None else {"points": game.points()}),
    }


def position_text(kind: Kind, game: Game) -> str:
    deal = "" if game.deal is None else f", deal {game.deal}"
    points = "" if game.points() is None else f", {game.points()} points"
    return (
        f"{kind.title}{deal}: {game.status()}, {game.position.left()} cards left{points}\n"
        f"{kind.notation.picture(game.position)}\n"
        f"Legal: {' '.join(legal_words(kind, game)) or 'none'}"
    )


def round_text(card: dict[str, Any]) -> str:
    """From the round's JSON fields."""
    pairs = zip(card["scores"], card["best"], strict=False)
    scores = ", ".join(f"{score:+} of {best:+}" for score, best in pairs)
    return f"Round {card['number']}: {scores or 'no scores yet'}"
