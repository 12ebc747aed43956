"""Walks outwards from a position, and judges every move until the danger is past."""

from collections import deque
from collections.abc import Callable
from statistics import fmean

from msgspec import Struct

from games.rules.board import Board
from games.solver.outcomes import Budget, Outcome, Verdict
from training.puzzles.making.options import Option, options, room

# The danger is past where at most this share of the moves is not known to win.
SAFE_SHARE = 0.25
# With no free cell or column, moves are often forced, so the danger may lie this many moves on.
FORCED_MOVES = 3


class Limits(Struct, frozen=True):
    keys: int  # undecided and lost positions together
    searches: int
    steps: int  # for each search


class Graph(Struct):
    """A puzzle's positions, in standard order. A move from an undecided one reaches one of them."""

    undecided: dict[Board, list[Option]]
    lost: set[Board]
    ends: set[Board]  # where the puzzle is solved


class Group(Struct):
    """Positions that reversible moves join, and so share a verdict, and where other moves lead."""

    positions: list[Board]
    lost: set[Board]
    onward: list[Board]  # winnable


class Walker:
    """Walks from the positions of one game, and remembers their verdicts."""

    def __init__(self, search: Callable[[Board, Budget], Outcome], limits: Limits) -> None:
        self._search, self._limits = search, limits
        self._outcomes: dict[Board, Outcome] = {}
        self._options: dict[Board, list[Option]] = {}

    def verdict(self, position: Board) -> Verdict:
        if position not in self._outcomes:
            if len(self._outcomes) >= self._limits.searches:
                return "unknown"
            # The schedule for two cells tries a proof early, which suits these tight positions.
            budget = Budget(self._limits.steps, schedule_cells=min(2, len(position.cells)))
            self._outcomes[position] = self._search(position, budget)
        return self._outcomes[position].verdict

    def winning_line(self, position: Board) -> list[str]:
        """The line that made the position's verdict "solved"."""
        return self._outcomes[position].moves

    def options(self, position: Board) -> list[Option]:
        if position not in self._options:
            self._options[position] = options(position)
        return self._options[position]

    def risk(self, position: Board, forced_moves: int = 0) -> float:
        """The chance that a random move from a winnable position is not known to win.

        While there is no free cell or column, up to `forced_moves` more moves follow it.
        """
        goes_on = forced_moves and not room(position)

        def risk_of(move: Option) -> float:
            if not move.is_reversible and self.verdict(move.position) != "solved":
                return 1
            return self.risk(move.position, forced_moves - 1) if goes_on else 0

        return fmean([risk_of(move) for move in self.options(position)] or [0])

    def is_safe(self, position: Board) -> bool:
        return self.risk(position) <= SAFE_SHARE and self.risk(position, FORCED_MOVES) <= SAFE_SHARE

    def walk(self, start: Board, *, may_end_early: bool) -> Graph | None:
        """The graph from a settled, winnable position, or None if it is beyond the limits.

        With `may_end_early`, a dangerous position that is beyond the limits is an end instead.
        """
        graph, waiting = Graph({}, set(), set()), deque([start])
        while waiting:
            position = waiting.popleft()
            if position in graph.undecided:
                continue
            is_safe = position != start and self.is_safe(position)
            if is_safe and room(position):
                continue
            group = self._group(graph, position)
            if not group and not is_safe and (position == start or not may_end_early):
                return None
            # A puzzle goes on from a safe position with no room, so that the player sees it open
            # up, unless that leads back into danger.
            if group and (not is_safe or all(map(self.is_safe, group.onward))):
                graph.undecided |= {each: self.options(each) for each in group.positions}
                graph.lost |= group.lost
                graph.ends.update(group.onward)
                waiting += group.onward
        graph.ends.difference_update(graph.undecided)
        return graph

    def _group(self, graph: Graph, entry: Board) -> Group | None:
        """The group around `entry`. None if the graph has no space for it, or a move is unknown."""
        spare_keys = self._limits.keys - len(graph.undecided) - len(graph.lost)
        group = Group([entry], set(), [])
        for position in group.positions:
            for move in self.options(position):
                if move.is_reversible and move.position not in group.positions:
                    group.positions.append(move.position)
            if len(group.positions) > spare_keys:
                return None
        for position in group.positions:
            for move in self.options(position):
                if move.is_reversible or move.position in graph.lost:
                    continue
                verdict = self.verdict(move.position)
                if verdict == "solved":
                    group.onward.append(move.position)
                else:
                    group.lost.add(move.position)
                if verdict == "unknown" or len(group.positions) + len(group.lost) > spare_keys:
                    return None
        return group
