"""These tests run the browser's solver and Curio in Node, and hold them to the server's."""

import json
import random
import subprocess
from collections import Counter
from itertools import accumulate
from pathlib import Path

import msgspec
import pytest

from games.rules.automatic import auto_play
from games.rules.deals import LAST_COMMON_DEAL, LAST_DEAL, deal
from games.rules.moves import apply, legal_steps, play
from games.solver import curio
from games.solver.curio import ORDINARY, Effort, Question, advise
from games.solver.dealing import DRAWING
from games.solver.explanations import explain
from games.solver.outcomes import Budget
from games.solver.sentences import in_words, sentence
from tests.support.boards import wander
from tests.support.programs import require
from tools import make_browser_solver
from tools.make_browser_solver import SAME_SHORTENING, SAME_STEPS

# The shuffle changes at 2**31 and at 2**32.
RANGES = [(1, 32000), (32001, LAST_COMMON_DEAL), (10**6, 2**31 - 1), (2**31, 2**32 - 1)]
RANGES += [(2**32, LAST_DEAL)]
EDGES = [-1, -2, *(number for ends in RANGES for number in ends)]
LARGEST = Budget(SAME_STEPS, SAME_SHORTENING)


def plain(value):
    return json.loads(msgspec.json.encode(value))


def in_node(kind, tasks):
    node = [require("node"), str(Path(__file__).with_name("solve.js"))]
    question = msgspec.json.encode([{"type": kind, **task} for task in tasks])
    return json.loads(subprocess.check_output(node, input=question))


def test_the_module_was_made_from_todays_sources():
    digest = make_browser_solver.sources_digest().encode()
    is_current = make_browser_solver.MODULE_FILE.read_bytes().endswith(digest)
    assert is_current, "Run `python -m tools.make_browser_solver`, and commit solver.wasm."


def test_the_module_fits_a_phone_and_has_room_for_a_hint_and_a_new_deal():
    memory = make_browser_solver.tables()["memory"]
    assert memory["pages"] * make_browser_solver.PAGE < 56_000_000
    for budget in ORDINARY.hint, ORDINARY.looking_back, *DRAWING:
        assert budget.steps <= SAME_STEPS
        assert budget.shortening <= SAME_SHORTENING


@pytest.mark.parametrize("count", [200, pytest.param(10_000, marks=pytest.mark.thorough)])
def test_deals_verdicts_and_lines_equal_the_servers(solver, count):
    seeded = random.Random(count)
    deals = [(number, cells) for number in EDGES for cells in range(5)]
    positions = [(deal(*each), ORDINARY.hint) for each in deals]
    while len(deals) < count:
        deals.append((seeded.randint(*seeded.choice(RANGES)), len(deals) % 5))
        start = deal(*deals[-1])
        line = solver.solve(start, Budget(steps=1000)).moves
        start = play(start, line[: seeded.choice([0, seeded.randint(0, len(line))])])
        *_, position = wander(seeded, start=start, moves=seeded.randint(1, 5))
        small = Budget(seeded.randrange(3000), seeded.randrange(500))
        [budget] = seeded.choices([ORDINARY.hint, small, LARGEST], weights=[80, 19, 1])
        positions.append((position, budget))

    dealt = in_node("deal", [{"number": number, "cells": cells} for number, cells in deals])
    assert dealt == [plain(deal(*each).as_json()) for each in deals]

    tasks = [{"board": board.as_json(), "budget": budget} for board, budget in positions]
    outcomes = in_node("solve", tasks)
    for (board, budget), outcome in zip(positions, outcomes, strict=True):
        assert outcome == plain(solver.search(board, budget)), (board, budget)
    verdicts = Counter(outcome["verdict"] for outcome in outcomes)
    assert min(verdicts[each] for each in ("solved", "unsolvable", "unknown")) >= 5


def test_a_search_too_large_for_the_memory_or_the_time_is_unknown():
    board = deal(-2).as_json()
    budgets = [Budget(steps=2_000_000), Budget(steps=2**50, seconds=0.01)]
    outcomes = in_node("solve", [{"board": board, "budget": budget} for budget in budgets])
    assert outcomes == [{"verdict": "unknown", "moves": []}] * 2


def test_the_replay_passes_only_a_whole_legal_line(solver):
    moves = solver.solve(deal(1)).moves
    lines = [moves, moves[:-1], ["1h", *moves]]
    tasks = [{"board": deal(1).as_json(), "moves": line} for line in lines]
    assert in_node("wins", tasks) == [True, False, False]


def careless_game(solver, seeded):
    """Plays part of a winning line and then random moves, with auto-play."""
    board = layout = deal(seeded.randint(1, 10**6), seeded.choice([2, 3, 4, 4]))
    line, turns = solver.solve(layout, Budget(steps=1000)).moves[: seeded.randrange(50)], []
    for move in [*line, *[None] * seeded.randrange(12)]:
        steps = [step for step in legal_steps(board) if move in (None, step.text)]
        if not steps:
            break
        step = seeded.choice(steps)
        turn = (step, *([] if move else auto_play(apply(board, step))))
        after = play(board, [each.text for each in turn])
        if not after.is_won:
            board, turns = after, [*turns, turn]
    return Question(layout, turns), board


def without_reasons(advice, board):
    if not advice.move:
        return advice
    opening = [sentence("no_win_found")] * (advice.verdict == "suggestion")
    words = in_words([*opening, explain(board, [advice.move]).sentences[0]])
    return msgspec.structs.replace(advice, explanation=words, goal=None, trap=None)


@pytest.mark.parametrize(
    ("effort", "verdicts"),
    [
        (ORDINARY, {"winning", "lost", "blocked"}),
        (Effort(Budget(steps=1), Budget(steps=1)), {"suggestion", "blocked"}),
    ],
)
def test_curio_says_what_the_servers_does_without_the_reasons(
    solver, monkeypatch, effort, verdicts
):
    monkeypatch.setattr(curio, "ORDINARY", effort)
    seeded = random.Random(617)
    games = [careless_game(solver, seeded) for _ in range(150)]
    tasks = [
        {
            "layout": question.layout.as_json(),
            "line": [[step.text for step in turn] for turn in question.turns],
            "ordinary": effort,
        }
        for question, _ in games
    ]
    answers = in_node("advise", tasks)
    for (question, board), answer in zip(games, answers, strict=True):
        assert answer == plain(without_reasons(advise(solver, question)[0], board))
    assert {answer["verdict"] for answer in answers} >= verdicts


def test_searching_deeper_proves_what_a_hint_cannot():
    task = {"layout": deal(2802, 3).as_json(), "line": []}
    hint, deeper = in_node("advise", [task, {**task, "deeper": True}])
    assert (hint["verdict"], hint["can_deepen"]) == ("suggestion", True)
    assert (deeper["verdict"], deeper["can_deepen"]) == ("lost", False)


@pytest.mark.parametrize("contrary", [False, True], ids=["as_hinted", "other_empty_places"])
@pytest.mark.parametrize("auto", [False, True])
def test_following_curio_wins_on_one_line_with_no_position_repeated(auto, contrary):
    layouts = [deal(number) for number in (617, 1941, 98714, *range(1, 20))]
    tasks = [{"layout": each.as_json(), "auto": auto, "contrary": contrary} for each in layouts]
    for layout, game in zip(layouts, in_node("follow", tasks), strict=True):
        boards = list(accumulate(game["line"], play, initial=layout))
        assert boards[-1].is_won
        assert len({board.in_standard_order() for board in boards}) == len(boards)
        assert game["searches"] == 1
