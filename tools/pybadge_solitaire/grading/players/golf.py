"""A player of Golf and TriPeaks."""

from engine.golf import COLUMNS, TURN, Rules, TriPeaks
from pybadge_solitaire.grading.model import Model

_FORESIGHT = 4  # the cards of a run that it thinks ahead, after the first


class Player(Model[Rules]):
    """Starts the longest run that it can see, and turns when no card fits."""

    def choose(self) -> int | None:
        position = self.position
        gains = position.gains()
        if gains and not (position.stock and self.slips()):
            return self.pick(gains)
        return TURN if position.stock and position.left() else None

    def worth(self, move: int) -> float:
        position = self.position
        if isinstance(position, TriPeaks):
            face_up = [not count for count in position.covers]
            opened = sum(position.covers[place] == 1 for place in position.BENEATH[move])
        else:
            face_up, opened = [True] * len(position.covers), move // COLUMNS
        return 0.6 * self._run(move, face_up, _FORESIGHT) + 0.2 * opened

    def _run(self, move: int, face_up: list[bool], ahead: int) -> int:
        """The most cards that can follow this one."""
        position, longest = self.position, 0
        if ahead:
            position.apply(move)
            for place in position.gains():
                if face_up[place]:
                    longest = max(longest, 1 + self._run(place, face_up, ahead - 1))
            position.take_back(move)
        return longest
