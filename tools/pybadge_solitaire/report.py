"""A game's position, as the commands print it."""

from engine.game import Game
from pybadge_solitaire.games import Kind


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
    }


def position_text(kind: Kind, game: Game) -> str:
    deal = "" if game.deal is None else f", deal {game.deal}"
    return (
        f"{kind.title}{deal}: {game.status()}, {game.position.left()} cards left\n"
        f"{kind.notation.picture(game.position)}\n"
        f"Legal: {' '.join(legal_words(kind, game)) or 'none'}"
    )
