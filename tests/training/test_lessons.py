"""The lessons, held to the rules in Python."""

import json
import os
import random
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest

from games.formats.paste import read_board
from games.rules.errors import IllegalMove
from games.rules.moves import apply, legal_steps, play
from games.rules.rulebook import rulebook
from tests.support.programs import require
from tests.training.lesson_claims import TASKS, Facts, claims_in
from training.course import COURSE
from training.lesson import UNDO

LESSONS = {lesson.slug: lesson for lesson in COURSE}
# Nine of the lessons have over five million positions each, so a walk has to stop somewhere.
WALKED = int(os.environ.get("LESSON_POSITIONS", "250"))
WANDERING_MOVES = 25

claims_of = cache(claims_in)


def follow(line, moves):
    for move in moves:
        assert line or move != UNDO, "there is nothing to undo"
        line = line[:-1] if move == UNDO else (*line, move)
    return line


def solution_lines(lesson):
    """The moves from the layout to the start, and to each later position of the solution."""
    moves = [move for move, _ in lesson.solution]
    return [follow(lesson.opening, moves[:count]) for count in range(len(moves) + 1)]


def steps_from(slug, board):
    return [] if TASKS[slug](Facts(board)) else list(legal_steps(board))


def walk(lesson):
    """Positions with their lines: every one that has written words, the nearest, and far ones."""
    layout, found, waiting = read_board(lesson.position), {}, []

    def visit(board, line):
        shape = board.in_standard_order()
        if shape not in found:
            found[shape] = board, line
            waiting.append((board, line))

    for line in *solution_lines(lesson), *((move,) for move in lesson.detours):
        visit(play(layout, line), line)
    for board, line in waiting:
        if len(found) >= WALKED:
            break
        for step in steps_from(lesson.slug, board):
            visit(apply(board, step), (*line, step.text))
    chance = random.Random(1)
    for _ in range(WALKED // 50):
        board, line = layout, ()
        while len(line) < WANDERING_MOVES and (steps := steps_from(lesson.slug, board)):
            step = chance.choice(steps)
            board, line = apply(board, step), (*line, step.text)
            visit(board, line)
    return list(found.values())


def ask_tutor(lesson, lines):
    command = [require("node"), Path(__file__).with_name("tutor.js")]
    given = json.dumps({"rulebook": rulebook(), "lesson": lesson.as_json(), "lines": lines})
    return json.loads(subprocess.check_output(command, input=given, text=True))


@pytest.mark.parametrize("slug", LESSONS)
def test_each_position_gets_true_words_and_a_way_on(slug):
    lesson, heard = LESSONS[slug], set()
    layout, positions = read_board(lesson.position), walk(lesson)
    start = play(layout, lesson.opening).in_standard_order()
    answers = ask_tutor(lesson, [line for _, line in positions])
    for (board, line), said in zip(positions, answers, strict=True):
        facts = Facts(board)
        assert said["done"] == TASKS[slug](facts), line
        assert said["at_start"] == (board.in_standard_order() == start), line
        assert said["remark"] or said["at_start"], f"silent after {line}"
        assert said["why"] or said["done"], f"no hint after {line}"
        assert (said["remark"] == lesson.praise) == said["done"], line
        shown = [lesson.teaching, lesson.task, lesson.reminder, said["remark"], said["why"]]
        shown += [lesson.scene] * said["at_start"]
        heard.update(shown)
        for text in shown:
            for words, holds, arguments in claims_of(slug, text):
                assert holds(facts, *arguments), f"{words!r} is false after {line}"
        assert TASKS[slug](Facts(play(layout, follow(line, said["hints"])))), f"stuck after {line}"

    assert {lesson.scene, *lesson.detours.values(), *(why for _, why in lesson.solution)} <= heard
    general = {"", lesson.teaching, lesson.task, lesson.reminder, lesson.praise}
    unchecked = [text for text in heard - general if not claims_of(slug, text)]
    assert all("finds no short way" in text for text in unchecked), unchecked


@pytest.mark.parametrize("slug", LESSONS)
def test_the_solution_meets_the_task_with_its_last_move(slug):
    layout = read_board(LESSONS[slug].position)
    *earlier, last = (Facts(play(layout, line)) for line in solution_lines(LESSONS[slug]))
    assert TASKS[slug](last)
    assert not any(map(TASKS[slug], earlier))


@pytest.mark.parametrize("slug", ["run-limit", "doubling"])
def test_the_run_is_too_long_at_first(slug):
    with pytest.raises(IllegalMove) as refused:
        play(read_board(LESSONS[slug].position), [LESSONS[slug].solution[-1][0]])
    assert refused.value.reason == "run_too_long"


def test_slugs_are_distinct_and_fit_the_preference():
    assert len(LESSONS) == len(COURSE)
    assert all(re.fullmatch("[a-z-]+", slug) for slug in LESSONS)


@pytest.mark.django_db
def test_an_unknown_lesson_is_not_found(client):
    assert client.get("/lessons/juggling").status_code == 404
