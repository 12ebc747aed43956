"""Games that one known move loses."""

from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, play
from games.solver.outcomes import Budget
from tests.support import fc_solve


def planted_loss(solver, random):
    """Deal, cells, moves, and the number of the losing one. Freecell Solver confirms the loss."""
    while True:
        number, cells = random.randint(1, 10**6), random.choice([3, 4])
        moves = solver.solve(deal(number, cells)).moves[: random.randint(3, 25)]
        board = play(deal(number, cells), moves)
        for step in legal_steps(board) if moves else ():
            after = apply(board, step)
            if solver.solve(after, Budget(steps=30_000)).verdict != "unsolvable":
                continue
            assert fc_solve.is_winnable(after) is False
            fatal, moves = len(moves) + 1, [*moves, step.text]
            while len(moves) < fatal + 4 and (steps := list(legal_steps(after))):
                after = apply(after, step := random.choice(steps))
                moves.append(step.text)
            return number, cells, moves, fatal
