"""Tries at puzzles, a settled skill, and the studies behind a player's insights."""

from typing import Any

from games.rules.moves import apply, legal_steps
from tests.support.boards import board_of
from tools.freezing.visitor import Visitor, is_lost, winning_moves
from training.puzzles.shipped import read_puzzles


def settle_a_skill(player: Visitor) -> None:
    """Solves two puzzles in three until the skill has settled, and leaves the next one open."""
    puzzles = {each.id: each for each in read_puzzles()}
    while not (skill := player.get("puzzles/skill"))["settled"]:
        state = player.post("puzzles/next")
        puzzle = puzzles[state["puzzle"]["id"]]
        if skill["puzzles"] % 3:
            player.play(state, *puzzle.solution)
        else:
            after = {step.text: apply(puzzle.board, step) for step in legal_steps(puzzle.board)}
            losing = [
                move for move in after if puzzle.judgements.result_at(after[move]) == "failed"
            ]
            player.play(state, *losing[:1], "abandon")
    player.play(player.post(f"puzzles/{puzzle.id}/retry"), *puzzle.solution)
    player.post("puzzles/next")
    player.will_read("puzzles/skill", "puzzles/history", "puzzles/leaderboard")


def study_losses(player: Visitor) -> None:
    """Loses games by a fatal move, has them studied, and opens a puzzle that was cut from one."""
    for deal in range(100, 112):
        _blunder(player, player.post("games", deal=deal, difficulty="hard"))
    player.wait_for("insights", "waiting", 0)
    player.play(player.post("puzzles/next", own=True), "abandon")
    player.will_read("insights")


def _blunder(player: Visitor, state: Any) -> None:
    """Follows a winning line until a move can lose, makes that move, and gives up."""
    for move in winning_moves(state):
        board = board_of(state)
        losing = (step.text for step in legal_steps(board) if is_lost(apply(board, step)))
        if fatal := next(losing, None):
            state = player.play(state, fatal)
            break
        state = player.play(state, move)
    player.play(state, "abandon")
