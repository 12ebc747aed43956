"""The lessons, held to the rules in Python."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest

from frontend.learning.course import COURSE
from frontend.learning.lesson import UNDO
from games.formats.paste import read_board
from games.rules.errors import IllegalMove
from games.rules.moves import apply, is_blocked, legal_steps, play
from games.rules.rulebook import rulebook
from tests.support.programs import require

LESSONS = {lesson.slug: lesson for lesson in COURSE}


def boards_of(lesson):
    """Where the player starts, and after each move of the solution. Raises if one is illegal."""
    layout, line = read_board(lesson.position), list(lesson.opening)
    boards = [play(layout, line)]
    for move, _ in lesson.solution:
        line = line[:-1] if move == UNDO else [*line, move]
        boards.append(play(layout, line))
    return boards


def stray(board, length, chance):
    moves = []
    while len(moves) < length and (steps := list(legal_steps(board))):
        step = chance.choice(steps)
        board = apply(board, step)
        moves.append(step.text)
    return moves


@pytest.fixture(scope="module")
def verdicts():
    chance = random.Random(1)
    lessons = [
        {
            "lesson": lesson.as_json(),
            "boards": [board.as_json() for board in boards_of(lesson)],
            "strays": [stray(boards_of(lesson)[0], length, chance) for length in (1, 2, 4)],
        }
        for lesson in COURSE
    ]
    command = [require("node"), Path(__file__).with_name("tutor.js")]
    given = json.dumps({"rulebook": rulebook(), "lessons": lessons})
    ran = subprocess.run(command, input=given, capture_output=True, text=True, check=True)
    return dict(zip(LESSONS, json.loads(ran.stdout), strict=True))


@pytest.mark.parametrize("slug", LESSONS)
def test_the_solution_reaches_the_goal_with_its_last_move(verdicts, slug):
    assert verdicts[slug]["reached"] == [False] * len(LESSONS[slug].solution) + [True]


def test_hints_finish_every_lesson_after_stray_moves(verdicts):
    assert {slug: each["stranded"] for slug, each in verdicts.items() if each["stranded"]} == {}


@pytest.mark.parametrize("slug", ["run-limit", "doubling"])
def test_the_run_is_too_long_at_first(slug):
    with pytest.raises(IllegalMove) as refused:
        play(boards_of(LESSONS[slug])[0], [LESSONS[slug].solution[-1][0]])
    assert refused.value.reason == "run_too_long"


def test_the_block_is_a_block_and_the_win_a_win():
    assert is_blocked(boards_of(LESSONS["blocked"])[0])
    assert boards_of(COURSE[-1])[-1].is_won


def test_slugs_and_detours_are_spelled_as_their_readers_expect():
    assert len(LESSONS) == len(COURSE)
    for lesson in COURSE:
        assert re.fullmatch("[a-z-]+", lesson.slug)
        for key in lesson.detours:
            assert re.fullmatch("([A2-9TJQK][CDHS] )?(home|cell|column|empty)", key)


@pytest.mark.django_db
def test_an_unknown_lesson_is_not_found(client):
    assert client.get("/lessons/juggling").status_code == 404
