"""How a check says what is wrong."""


class ProblemError(AssertionError):
    """A game has failed a check."""


def require(holds: object, problem: str) -> None:
    if not holds:
        raise ProblemError(problem)
