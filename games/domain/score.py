SCORING = {"start": 10_000, "per_move": 1, "per_second": 2}


def score(moves: int, elapsed_ms: int) -> int:
    """
    >>> score(moves=1, elapsed_ms=4100)
    9991
    """
    spent = SCORING["per_move"] * moves + SCORING["per_second"] * (elapsed_ms // 1000)
    return max(0, SCORING["start"] - spent)
