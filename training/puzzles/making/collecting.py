"""Collects puzzles from simulated players' lost games, at most one from each deal."""

import random
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from games.rules.board import Board
from games.rules.deals import deal
from games.solver.search import Solver
from training.puzzles.making.cutting import finish, story_of
from training.puzzles.making.options import settled
from training.puzzles.making.players import unfinished_game
from training.puzzles.making.themes import Story, themes_of
from training.puzzles.making.walking import Graph, Limits, Walker
from training.puzzles.puzzle import Puzzle

DEALS = range(2_000_000_000, 4_000_000_000)
STRICT = Limits(keys=90, searches=1500, steps=4000)
# A puzzle starts just before the move that lost the game, or up to this many moves earlier.
LEAD_UP = 2
LEAST_RISK = 0.2
MOVES = range(2, 9)  # of the shortest way out
MOST_DECISIONS = 4
MOST_LUCK = 0.25
# A theme takes no more puzzles while it has this share of them, and the same goes for two-movers.
THEME_SHARE, TWO_MOVE_SHARE = 0.18, 0.35


def collect(solver: Solver, seed: int) -> Iterator[Puzzle]:
    """Yields unrated puzzles without end. A seed gives the same ones on every machine."""
    chance, themes, two_movers = random.Random(seed), Counter[str](), 0
    while True:
        walker, total = Walker(solver.search, STRICT), themes.total()
        game = unfinished_game(deal(chance.choice(DEALS), cells=4), chance)
        for graph, story in _cuts(walker, game):
            theme = min(themes_of(story), key=themes.__getitem__)
            is_short = len(story.way_out) == MOVES[0]
            is_common = themes[theme] > THEME_SHARE * total
            # A rare theme is wanted at any length.
            is_rare = themes[theme] < THEME_SHARE * total / 2
            if is_common or (is_short and not is_rare and two_movers > TWO_MOVE_SHARE * total):
                continue
            if puzzle := finish(solver, walker, graph, story, theme):
                themes[theme] += 1
                two_movers += is_short
                yield puzzle
                break


def _cuts(walker: Walker, game: list[Board]) -> Iterator[tuple[Graph, Story]]:
    """The good puzzles that hold the move which lost the game, the longest first."""

    def position(board: Board) -> Board:
        return settled(board).in_standard_order()

    def is_past_winning(board: Board) -> bool:
        return walker.verdict(position(board)) != "solved"

    if not game or not is_past_winning(game[-1]):
        return
    fatal = bisect(game, False, key=is_past_winning)
    starts = list(dict.fromkeys(map(settled, game[max(0, fatal - 8) : fatal])))[-LEAD_UP - 1 :]
    found = []
    for start in reversed(starts):
        if is_past_winning(start):
            break
        if walker.risk(position(start)) < LEAST_RISK:
            continue
        graph = walker.walk(position(start), may_end_early=False)
        if not graph or position(game[fatal]) not in graph.lost:
            break
        story = story_of(walker, graph, start)
        if story and _is_good(graph, story):
            found.append((graph, story))
    yield from reversed(found)


def _is_good(graph: Graph, story: Story) -> bool:
    decisions = sum(
        any(move.position in graph.lost for move in graph.undecided[board.in_standard_order()])
        for board, _ in story.moves()
    )
    return (
        len(story.way_out) in MOVES
        and decisions <= MOST_DECISIONS
        and _luck(graph, story.start.in_standard_order()) <= MOST_LUCK
    )


def _luck(graph: Graph, start: Board) -> float:
    """The chance that random moves solve the puzzle."""
    chances = dict.fromkeys([*graph.undecided, *graph.lost], 0.0) | dict.fromkeys(graph.ends, 1.0)
    for _ in range(20):
        for position, moves in reversed(graph.undecided.items()):
            chances[position] = fmean(chances[move.position] for move in moves)
    return chances[start]
