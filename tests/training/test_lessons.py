"""The lessons, held to the rules in Python."""

import json
import os
import random
import subprocess
from functools import cache
from pathlib import Path

import pytest
from msgspec import convert

from accounts.preferences import PreferenceChanges
from games.rules.errors import IllegalMove
from games.rules.moves import apply, legal_steps, play
from games.rules.rulebook import rulebook
from tests.support import fc_solve
from tests.support.programs import require
from tests.training.lesson_claims import TASKS, Facts, claims_in
from training.lessons.courses import COURSES, LESSONS
from training.lessons.lesson import UNDO
from training.lessons.strategy import STRATEGY
from training.puzzles.puzzle import THEMES

# Most lessons have millions of positions, so a walk has to stop somewhere.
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


def allows_moves(slug, board):
    facts = Facts(board)
    return not TASKS[slug](facts) and facts.cells >= LESSONS[slug].goal.spare_cells


def steps_from(slug, board):
    return list(legal_steps(board)) if allows_moves(slug, board) else []


def is_done(lesson, facts):
    return TASKS[lesson.slug](facts) and (not lesson.source or facts.verdict == "solved")


def walk(lesson):
    """Positions with their lines: every one that has written words, the nearest, and far ones."""
    layout, found, waiting = lesson.layout, {}, []

    def visit(board, line):
        shape = board.in_standard_order()
        if shape not in found:
            found[shape] = board, line
            waiting.append((board, line))

    for line in *solution_lines(lesson), *((move,) for move in lesson.detours):
        visit(play(layout, line), line)
    for board, line in waiting:
        if len(found) >= (WALKED // 2 if lesson.source else WALKED):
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
def test_each_position_gets_true_words_and_a_way_on(slug, request):
    lesson, heard = LESSONS[slug], set()
    solver = lesson.source and request.getfixturevalue("solver")
    layout, positions = lesson.layout, walk(lesson)
    start = play(layout, lesson.opening).in_standard_order()
    answers = ask_tutor(lesson, [line for _, line in positions])
    for (board, line), said in zip(positions, answers, strict=True):
        facts = Facts(board, solver)
        assert said["done"] == is_done(lesson, facts), line
        assert said["allows_moves"] == allows_moves(slug, board), line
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
        hinted = Facts(play(layout, follow(line, said["hints"])), solver)
        assert is_done(lesson, hinted), f"stuck after {line}"

    assert {lesson.scene, *lesson.detours.values(), *(why for _, why in lesson.solution)} <= heard
    general = {"", lesson.teaching, lesson.task, lesson.reminder, lesson.praise}
    unchecked = [text for text in heard - general if not claims_of(slug, text)]
    assert all("finds no short way" in text for text in unchecked), unchecked


@pytest.mark.parametrize("slug", LESSONS)
def test_the_solution_meets_the_task_with_its_last_move(slug):
    layout = LESSONS[slug].layout
    *earlier, last = (Facts(play(layout, line)) for line in solution_lines(LESSONS[slug]))
    assert TASKS[slug](last)
    assert not any(map(TASKS[slug], earlier))


@pytest.mark.parametrize("slug", ["run-limit", "doubling"])
def test_the_run_is_too_long_at_first(slug):
    with pytest.raises(IllegalMove) as refused:
        play(LESSONS[slug].layout, [LESSONS[slug].solution[-1][0]])
    assert refused.value.reason == "run_too_long"


def test_slugs_are_distinct_and_fit_the_preference():
    assert len(LESSONS) == sum(len(course.lessons) for course in COURSES)
    assert convert({"add_lessons": list(LESSONS)}, PreferenceChanges).add_lessons == tuple(LESSONS)


@pytest.mark.parametrize("lesson", STRATEGY.lessons, ids=lambda lesson: lesson.slug)
def test_freecell_solver_agrees_about_each_tempting_move(lesson):
    assert lesson.detours
    for move, words in lesson.detours.items():
        if "cannot be won" in words:
            assert fc_solve.is_winnable(play(lesson.layout, [move])) is False
        else:
            assert not allows_moves(lesson.slug, play(lesson.layout, [move]))


def test_lessons_lead_only_to_themes_that_exist():
    assert {lesson.theme for lesson in LESSONS.values()} <= {"", *THEMES}


@pytest.mark.django_db
def test_the_first_course_leads_to_the_second_whose_pages_name_their_deals(client):
    assert 'href="/lessons/reading-a-deal"' in client.get("/lessons/winning").text
    assert "Deal 528<" in client.get("/lessons/reading-a-deal").text
    assert "Deal 74, after 7 moves" in client.get("/lessons/cost-of-a-cell").text


@pytest.mark.django_db
def test_an_unknown_lesson_is_not_found(client):
    assert client.get("/lessons/juggling").status_code == 404
