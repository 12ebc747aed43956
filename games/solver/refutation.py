"""Says why a move loses, with a short line that shows the dead end."""

from collections.abc import Iterator

from msgspec import Struct

from games.rules.board import Board
from games.rules.cards import RANK, Card
from games.rules.moves import is_blocked
from games.solver.dead_ends import DeadEnd, dead_ends, distinct_steps, turns
from games.solver.outcomes import Budget, Solving
from games.solver.played import (
    Played,
    could_go_on,
    empty_columns,
    free_cells,
    other_colour,
    replayed,
)
from games.solver.sentences import Sentence, foretold, in_words, sentence

LONGEST_LINE = 12
# A try has reached its dead end once it leads to no more positions than this.
SMALL_DEAD_END = 25


class Patience(Struct, frozen=True):
    proof: Budget
    positions: int  # the most to walk through, in search of a card that never moves


THOROUGH = Patience(Budget(steps=2_000_000), positions=1_000)


class Refutation(Struct, frozen=True):
    """`kind` is what the move gives up: last_cell, cell, column, early_home, covers or other."""

    kind: str
    explanation: str
    line: list[str]  # follows the move to the dead end; empty if no move gets any further
    stuck: tuple[Card, ...] = ()  # the card with nowhere to go, and the card buried under it


def refute(
    solver: Solving, before: Board, move: str, patience: Patience = THOROUGH
) -> Refutation | None:
    """Returns why `move` loses, or None unless the loss is proved."""
    [played] = replayed(before, [move])
    if solver.solve(played.after, patience.proof).verdict != "unsolvable":
        return None
    kind, cause = next(_given_up(solver, played, patience))
    ending, dead_end = _ending(played, patience)
    text = in_words([cause, *ending] if cause else ending)
    if not dead_end:
        return Refutation(kind, text, [])
    return Refutation(kind, text, dead_end.played_out, (dead_end.blocker, dead_end.buried))


def _given_up(
    solver: Solving, played: Played, patience: Patience
) -> Iterator[tuple[str, Sentence | None]]:
    card, cells, columns = played.card, free_cells(played.after), empty_columns(played.after)
    if played.spends_cell and cells:
        yield "cell", sentence("loses_cell", card=card, count=cells)
    if played.spends_cell:
        yield "last_cell", sentence("loses_last_cell", card=card)
    if played.spends_column:
        key = "loses_column" if columns else "loses_last_column"
        yield "column", sentence(key, card=card, count=columns)
    if played.onto:
        for rival in _rivals(played):
            said = sentence("loses_by_covering_place", card=card, onto=played.onto, rival=rival)
            yield "covers", said
        yield "covers", sentence("loses_by_covering", card=card, onto=played.onto)
    # Sending a card home can only spoil a win that would have put another card on it.
    if played.goes_home and solver.solve(played.before, patience.proof).verdict == "solved":
        waiting = could_go_on(played.before, card)
        key = "loses_place_for" if len(waiting) == 1 else "loses_place"
        colour, rank = other_colour(card), RANK[card] - 1
        yield "early_home", sentence(key, card=card, rival=waiting[0], colour=colour, rank=rank)
    yield "other", None


def _rivals(played: Played) -> Iterator[Card]:
    """Yields the other card that could have moved onto the same card, if there is one."""
    for step in distinct_steps(played.before):
        if step.target == played.step.target and step != played.step:
            yield played.before.pile(step.source)[-step.count]


def _ending(played: Played, patience: Patience) -> tuple[list[Sentence], DeadEnd | None]:
    """Names a card that no play frees. Failing that, it names one that a natural try strands."""
    if end := _plainest(dead_ends(played.after, patience.positions), played):
        if is_blocked(played.after):
            return [sentence("dead_at_once", card=end.blocker, buried=end.buried)], end
        return [sentence("dead_buried", card=end.blocker, buried=end.buried)], end
    said = [sentence("dead_every_way")]
    for line, board in _natural_try(played.after):
        has_room = free_cells(board) or empty_columns(board)
        end = None if has_room else _plainest(dead_ends(board, SMALL_DEAD_END), played)
        if end and len(line := line + end.line) <= LONGEST_LINE:
            said.append(foretold("dead_after", len(line), card=end.blocker, buried=end.buried))
            return said, DeadEnd(end.blocker, end.buried, line, line)
    return said, None


def _plainest(ends: list[DeadEnd] | None, played: Played) -> DeadEnd | None:
    """Prefers a dead end that the move itself made, and then the lowest buried card."""
    short = (end for end in ends or () if len(end.line) <= LONGEST_LINE)
    return min(
        short,
        key=lambda end: (end.blocker not in played.cards, RANK[end.buried], len(end.line)),
        default=None,
    )


def _natural_try(board: Board) -> Iterator[tuple[list[str], Board]]:
    """Plays on as a player would who digs for the next cards to go home."""
    line: list[str] = []
    seen = {board.in_standard_order()}
    while len(line) < LONGEST_LINE:
        fresh = [turn for turn in turns(board) if turn[1].in_standard_order() not in seen]
        if not fresh:
            return
        steps, board = min(fresh, key=lambda turn: _work_left(turn[1]))
        seen.add(board.in_standard_order())
        line = line + [step.text for step in steps]
        yield line, board


def _work_left(board: Board) -> int:
    depths = [
        len(column) - 1 - index
        for column in board.columns
        for index, card in enumerate(column)
        if board.is_next_home(card)
    ]
    space = free_cells(board) + empty_columns(board)
    return 3 * min(depths, default=0) + sum(depths) - space - 30 * sum(board.foundations)
