"""What the puzzles' pages hold and hide, before any script runs."""

import pytest

from accounts.models import User
from frontend.puzzles.chart import skill_chart
from leaderboard.ranking import ROWS_A_PAGE
from tests.support.puzzles import store_puzzles, try_next
from tests.support.results import browser_of
from training.models import PuzzleGame, SettledSkill
from training.puzzles.puzzle import THEMES


@pytest.fixture
def solver(new_account):
    store_puzzles(3)
    return new_account()


def text_of(path, user=None):
    response = browser_of(user).get(path)
    assert response.status_code == 200
    return response.text


def test_looking_at_the_puzzles_deals_nothing(solver):
    for path in "/puzzles", "/puzzles?theme=last-cell", "/puzzles?own=1", "/puzzles/leaderboard":
        text_of(path, solver.user)
        text_of(path)
    assert not PuzzleGame.objects.exists()


def test_an_address_that_names_no_theme_or_page_is_not_found(solver):
    for path in "/puzzles?theme=luck", "/puzzles/leaderboard?start=x":
        assert browser_of(None).get(path).status_code == 404


def test_the_own_set_has_a_button_only_once_it_has_a_puzzle(solver):
    assert "start-puzzle" not in text_of("/puzzles?own=1", solver.user)
    store_puzzles(2, owner=solver.user)
    page = text_of("/puzzles?own=1", solver.user)
    assert "start-puzzle" in page
    assert ">2 puzzles<" in page


def test_an_open_puzzle_is_continued_and_its_page_has_no_theme_or_solver(solver):
    game = f"/games/{solver.post('puzzles/next').json()['id']}"
    assert "Continue your puzzle" in text_of("/puzzles", solver.user)
    page = text_of(game, solver.user)
    for secret in "last-cell", THEMES["last-cell"].title, "solver":
        assert secret not in page.replace(solver.user.username, "")
    assert browser_of(solver.user).get(f"{game}/replay").url == game
    assert "try at a puzzle" in browser_of(None).get(game).text


def test_the_chart_rises_for_a_solve_and_falls_for_a_miss(solver):
    assert "Puzzle skill" not in text_of("/profile", solver.user)
    for solving in True, False:
        try_next(solver, solving=solving)
    start, solved, missed = (y for _, y in skill_chart(solver.user.pk).points)
    assert start > solved < missed  # A smaller y is higher on the chart.
    skill = solver.get("puzzles/skill").json()["skill"]
    assert f"Puzzle skill: {skill}?" in text_of("/profile", solver.user)
    assert "at least 18 more puzzles" in text_of("/puzzles/leaderboard", solver.user)


def test_the_skill_leaderboard_shows_the_readers_row_on_any_page(db):
    for place in range(ROWS_A_PAGE + 1):
        last = User.objects.create(username=f"solver{place}", password="x")
        SettledSkill.objects.create(player=last, skill=2000 - place, deviation=80, puzzles=30)
    assert last.username not in text_of("/puzzles/leaderboard")
    assert last.username in text_of(f"/puzzles/leaderboard?start={ROWS_A_PAGE}")
    page = text_of("/puzzles/leaderboard", last)
    assert f"You are number {ROWS_A_PAGE + 1}" in page
    assert page.count('class="you"') == 1
