"""The worker studies finished games, and cuts a player's own puzzles from the lost ones."""

from functools import cache

import pytest

from accounts.fair_use import limits
from accounts.fair_use.counting import FixedWindows
from accounts.guests import create_guest
from contests.models import Contest
from games.domain.difficulties import EASY, WITH_CELLS
from games.jobs import removal
from games.jobs.solver_lanes import BACKGROUND
from games.models import Game, GameSummary, Help, Review
from games.rules.deals import deal
from games.rules.moves import apply, legal_steps, play
from games.solver.search import Solver
from tests.support import ladder
from tests.support.games import StoredGame, play_at_once
from tests.support.rest import refusal
from tests.support.results import browser_of
from training.insights import latest, studying
from training.insights.report import insights_of
from training.models import StoredPuzzle, Study
from training.puzzles import own
from training.puzzles.making.options import settled

TWO_CELLS = WITH_CELLS[2]


@pytest.fixture
def player(new_account):
    return new_account()


@cache
def fatal_move(number):
    """Moves by hand along a win with two cells, up to and including one that loses."""
    solver, board, moves = Solver(), deal(number, cells=2), []
    while True:
        for step in legal_steps(board):
            if solver.solve(apply(board, step)).verdict == "unsolvable":
                return [*moves, step.text]
        moves.append(solver.solve(board).moves[0])
        board = settled(play(board, moves[-1:]))


def lose(user, number=5):
    return StoredGame(number, TWO_CELLS, user).play(" ".join(fatal_move(number))).abandon()


def give_up(user, number=1):
    return StoredGame(number, EASY, user).play("1a").abandon()


def studied(user):
    insights_of(user.pk)
    while studying.study_one():
        pass
    return insights_of(user.pk)


def test_nothing_is_studied_until_the_player_looks(player, monkeypatch):
    give_up(player.user)
    monkeypatch.setattr(BACKGROUND, "submit", None)
    assert not studying.study_one()
    assert "Studying your games: 1 to go." in browser_of(player.user).get("/profile").text
    assert player.get("insights").json()["waiting"] == 1


def test_the_puzzles_page_says_that_there_are_none_only_once_the_games_are_studied(player):
    give_up(player.user)
    page = browser_of(player.user).get("/puzzles?own=1").text
    assert "Studying your games for puzzles: 1 to go." in page
    assert "none yet" not in page.lower()
    studied(player.user)
    assert "You have none yet" in browser_of(player.user).get("/puzzles?own=1").text


def test_each_ending_is_told_apart_and_none_is_help(player, solver):
    won = StoredGame(1, EASY, player.user)
    moves = play_at_once(won.id, solver.solve(deal(1)).moves).moves
    games = [won, lose(player.user), give_up(player.user, 617), give_up(player.user, 11982)]
    assert studied(player.user).studied == 4
    found = [Study.objects.get(pk=game.id) for game in games]
    assert [each.ending for each in found] == ["won", "mistake", "gave_up", "unwinnable"]
    assert found[0].over_par == moves - player.get(f"games/{won.id}/par").json()["par"]
    last_turn = games[1].state.done.steps
    assert found[1].fatal_move == games[1].state.moves - len(last_turn) + 1
    assert [each.rating for each in found[1:]] == [None, 99.5, None]
    assert not Help.objects.exists()


def test_losses_count_five_different_deals_at_a_time(player):
    for number in (1, 1, 2, 3, 4):
        give_up(player.user, number)
    assert studied(player.user).losing.endings == []
    give_up(player.user, 5)
    before = studied(player.user).losing
    assert [(each.key, each.count) for each in before.endings] == [("gave_up", 5)]
    lose(player.user)
    assert studied(player.user).losing.endings == before.endings


def test_a_loss_joins_no_batch_while_its_deal_is_being_attempted(player):
    for number in range(1, 5):
        give_up(player.user, number)
    studied(player.user)
    give_up(player.user, 5)
    contest = player.post("contests", difficulty="easy", deal=1).json()["id"]
    player.post(f"contests/{contest}/attempt")
    assert studied(player.user).losing.counted == 0


def test_an_attempt_is_studied_only_once_its_deal_is_unsealed(player, clock):
    contest = player.post("contests", difficulty="easy").json()["id"]
    state = player.play(player.post(f"contests/{contest}/attempt").json(), ["1a"])
    player.command(state, "abandon")
    insights = studied(player.user)
    assert (insights.studied, insights.waiting, insights.put_off) == (0, 0, 1)
    clock.move_to(Contest.objects.get().closes_at)
    clock.shift(24 * 3600)
    assert studied(player.user).studied == 1


def test_ladder_games_are_studied_and_open_games_are_not(player):
    ladder.climb(player, wins=1)
    StoredGame(1, EASY, player.user).play("1a")
    winning = studied(player.user).winning
    assert (winning.won, winning.played) == (1, 1)


def test_only_the_latest_games_are_queued_within_the_limit(player, clock, settings, monkeypatch):
    games = [(clock.shift(60), give_up(player.user).id)[1] for _ in range(4)]
    settings.RATE_LIMITS_ON = True
    monkeypatch.setattr(limits, "STUDIES", limits.Limit("studies", "3 per hour"))
    for _ in range(2):
        insights = player.get("insights").json()
        assert (insights["waiting"], insights["put_off"]) == (3, 1)
    assert [each.pk for each in studying.waiting()] == games[:0:-1]


def test_a_long_history_is_cut_off(player):
    add_summaries(player.user, latest.GAMES_STUDIED + 1)
    assert insights_of(player.user.pk).waiting == Study.objects.count() == latest.GAMES_STUDIED


def add_summaries(user, count):
    games = Game.objects.bulk_create(Game(owner=user) for _ in range(count))
    usual = {"layout": 1, "difficulty": "easy", "outcome": "won", "counts": True}
    GameSummary.objects.bulk_create(
        GameSummary(game=game, owner=user, started_at=user.date_joined, **usual) for game in games
    )


def test_studies_give_way_to_a_review(player, monkeypatch):
    monkeypatch.setattr(studying, "_turns_wanted", FixedWindows(seconds=3600))
    games = [give_up(player.user) for _ in range(2)]
    insights_of(player.user.pk)
    player.get(f"games/{games[0].id}/review")
    assert [studying.study_one() for _ in range(2)] == [True, False]
    Review.objects.all().delete()
    assert studying.study_one()


def test_a_fatal_move_becomes_one_unrated_puzzle_that_is_help(player, clock):
    lose(player.user)
    clock.shift(60)
    game = lose(player.user)
    assert "still being studied" in player.post("puzzles/next", own=True).json()["message"]
    studied(player.user)
    assert StoredPuzzle.objects.count() == 1
    assert not Help.objects.exists()
    state = player.post("puzzles/next", own=True).json()
    assert Help.objects.get().layout == deal(5, cells=2).fingerprint()
    ended = player.command(state, move=fatal_move(5)[-1]).json()
    assert (ended["puzzle"]["result"], ended["puzzle"]["rated"]) == ("failed", False)
    assert player.get(f"games/{state['id']}/debrief").json()["source_game"] == game.id
    assert studied(player.user).studied == 2  # the puzzle is not among them


def test_an_own_puzzle_is_kept_back_during_an_attempt_at_its_deal(player):
    lose(player.user)
    studied(player.user)
    puzzle = player.post("puzzles/next", own=True).json()["puzzle"]["id"]
    contest = player.post("contests", difficulty="two-cells", deal=5).json()["id"]
    player.post(f"contests/{contest}/attempt")
    assert refusal(player.post("puzzles/next", own=True)) == (403, "no_assistance")
    assert refusal(player.post(f"puzzles/{puzzle}/retry")) == (403, "no_assistance")
    lose(player.user, 7)
    studied(player.user)
    assert player.post("puzzles/next", own=True).json()["puzzle"]["id"] != puzzle


def test_only_the_latest_own_puzzles_are_kept(player, clock, monkeypatch):
    monkeypatch.setattr(own, "MOST_OWN_PUZZLES", 1)
    lose(player.user)
    clock.shift(60)
    newer = lose(player.user, 7)
    studied(player.user)
    assert StoredPuzzle.objects.get().source_game_id == newer.id


def test_studies_and_puzzles_follow_a_guest_and_go_with_the_account(player):
    guest = create_guest()
    for user in (guest, player.user):
        lose(user)
        studied(user)
    list(removal.handing_over(guest.pk, player.user.pk))
    insights = insights_of(player.user.pk)
    assert (insights.studied, insights.waiting) == (2, 0)
    assert StoredPuzzle.objects.get().owner == player.user
    list(removal.purging([player.user.pk]))
    assert not Study.objects.exists()
    assert not StoredPuzzle.objects.exists()
