"""Finds a tempting move that is proved to lose, for Curio to warn of."""

from games.rules.automatic import is_safe
from games.rules.board import Board, top_run
from games.rules.cards import KING, RANK
from games.rules.moves import apply
from games.solver.advice import Trap
from games.solver.dead_ends import distinct_steps
from games.solver.outcomes import Budget, Solving
from games.solver.played import Played
from games.solver.refutation import Patience, refute
from games.solver.sentences import Sentence, in_words, sentence

# These keep a hint quick. A loss that takes longer to prove would be hard to show anyway.
MOST_CANDIDATES = 6
BRIEF = Patience(Budget(steps=5_000), positions=150)


def find_trap(solver: Solving, board: Board) -> Trap | None:
    moves = (Played(board, step, apply(board, step)) for step in distinct_steps(board))
    tempting = sorted(filter(_appeal, moves), key=_appeal, reverse=True)
    for played in tempting[:MOST_CANDIDATES]:
        move = played.step.text
        if why := refute(solver, board, move, BRIEF):
            warning = in_words([_warning(played)])
            # A warning is only worth its room if the board can show the reason.
            return Trap(move, warning, why.explanation, why.line, why.stuck) if why.stuck else None
    return None


def _appeal(played: Played) -> int:
    """Ranks a move as a beginner would. It is 0 for a move that tempts nobody."""
    board, left = played.before, played.left
    if played.goes_home:
        return 0 if is_safe(board, played.card) else 5
    if left and board.is_next_home(left[-1]):
        return 4
    if played.empties_column or (played.onto and played.frees_cell):
        return 3
    is_whole_run = played.step.count == top_run(board.pile(played.step.source))
    if played.onto and is_whole_run:
        return 2
    return int(played.spends_column and RANK[played.card] == KING)


def _warning(played: Played) -> Sentence:
    if played.onto:
        return sentence("trap_onto", card=played.card, onto=played.onto)
    key = "trap_home" if played.goes_home else "trap_cell" if played.goes_to_cell else "trap_empty"
    return sentence(key, card=played.card)
