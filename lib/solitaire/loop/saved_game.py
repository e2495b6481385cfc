"""Chooses the game to start with: the one that was in hand, or another while that one is held."""

from engine.game import Game
from engine.games import GAMES, SCORED
from engine.player import Player
from engine.round import DEALS
from engine.stored import AIDED, BOOKED, HELD, STARTED
from engine.waiting import StoredGame, hold, waiting_game
from solitaire.controls.session import Session
from solitaire.deals import new_game
from solitaire.device.hardware import Hardware
from solitaire.device.settings import NEW_DEALS
from solitaire.loop.resuming import resume, take_up, why_held
from solitaire.stale import is_stale

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.games import RulesOf

_ROUND_WAITS = (
    "The rules have been edited, and a round needs them as they came.\n\n"
    "Your round waits until they are put back. Then choose Rounds."
)


def take_up_saved_game(
    hardware: Hardware, session: Session, rules_of: "RulesOf", player: Player, set_aside: int
) -> tuple[bool, str]:
    """Returns whether it is the one that was in hand, and the words of any notice."""
    kind, words = SCORED, ""
    game: Game | None = None
    is_resumed = False
    if player.waiting:
        stored = StoredGame(player.waiting[0])
        kind = stored.kind
        lacks_rounds = bool(player.round.deal_in_hand) and is_stale(SCORED, ".rounds")
        game = None if set_aside or lacks_rounds else resume(hardware, rules_of, stored)
        is_resumed = bool(game)
        if game:
            player.waiting.pop(0)
        elif _set_aside(player, stored) and not set_aside:
            words = why_held(stored)
        if lacks_rounds:
            words = _ROUND_WAITS
    if not game:
        kind, game = _another(hardware, rules_of, player, kind, set_aside)
    game = game or new_game(rules_of(kind), kind, session.settings[NEW_DEALS + kind])
    session.player = player
    take_up(session, kind, game)
    return is_resumed, words


def _set_aside(player: Player, stored: StoredGame) -> bool:
    """Hold it, if it is under way."""
    card, place = player.round, player.round.deal_in_hand
    card.deal_in_hand = 0
    if stored.flags & STARTED and not stored.flags & BOOKED:
        hold(player, stored, bool(place))
        return True
    player.waiting.pop(0)
    if place and stored.flags & AIDED:
        card.aided[place - 1] = True
    if place and len(card.scores) == DEALS:
        from engine.booking import finish_round  # seldom wanted

        finish_round(player)
    return False


def _another(
    hardware: Hardware, rules_of: "RulesOf", player: Player, last: int, failed: int
) -> tuple[int, Game | None]:
    """The same game if it can be dealt, or else the one most lately left. A game if it waits."""
    module = GAMES[last].module if failed and last < len(GAMES) else ""
    kinds = [last] + [StoredGame(data).kind for data in player.waiting] + list(range(len(GAMES)))
    kinds = [kind for kind in kinds if kind < len(GAMES) and GAMES[kind].module != module]
    if failed > 1:  # so did the first of these, and the earliest games share the fewest files
        kinds = sorted([kind for kind in kinds if GAMES[kind].module != GAMES[kinds[0]].module])
    for kind in kinds:
        stored = waiting_game(player, kind)
        if not stored:
            return kind, None
        if not stored.flags & HELD:
            if game := resume(hardware, rules_of, stored):
                player.waiting.remove(stored.data)
                return kind, game
            hold(player, stored)
    raise ValueError("no game can be played")
