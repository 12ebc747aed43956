"""What insights add up to, and how they are worded, from made-up studies."""

import itertools
import random

import pytest

from frontend.insights.cards import cards, headline
from training.insights.latest import LatestGame
from training.insights.report import report
from training.insights.trends import trend

_layouts = itertools.count()


def game(ending="won", rating=50, difficulty="easy", **findings):
    layout = findings.pop("layout", None) or next(_layouts)
    return LatestGame("id", layout, difficulty, "solo", ending, rating=rating, **findings)


def games(count, won, **findings):
    """That many games, with their wins spread evenly."""
    is_won = (i * won // count != (i + 1) * won // count for i in range(count))
    return [game("won" if each else "gave_up", **findings) for each in is_won]


def said(history):
    return " ".join(sentence for card in cards(report(history)) for sentence in card.sentences)


def test_wins_are_grouped_by_rating_with_four_cells_and_otherwise_by_cells():
    history = [game(rating=43.9), game(rating=44), game("mistake", 62), game(difficulty="hard")]
    groups = report([*history, game("unwinnable", None)]).winning.groups
    assert [(each.key, each.won, each.played) for each in groups] == [
        ("gentle", 1, 1),
        ("ordinary", 1, 1),
        ("tough", 0, 1),
        ("unrated", 0, 1),
        ("3-cells", 1, 1),
    ]


def test_neither_a_hinted_win_nor_a_second_go_counts_as_a_win():
    winning = report([game(hinted=True), game("gave_up", layout=-1), game(layout=-1)]).winning
    assert (winning.won, winning.played) == (0, 2)


def test_few_games_show_no_trend_however_they_went():
    insights = report(games(14, won=0) + games(14, won=14))
    assert insights.winning.trend is None
    assert "too early" in headline(insights)


@pytest.mark.parametrize(
    ("earlier", "recent", "words"),
    [
        ((20, 30), (45, 30), "You are getting better: you win more often."),
        ((45, 30), (20, 30), "Lately you win less often."),
        ((40, 30), (40, 15), "You are getting better: your wins are shorter."),
        ((30, 30), (35, 30), "Your recent games show no clear change from your earlier ones."),
    ],
)
def test_the_headline_names_only_clear_changes(earlier, recent, words):
    history = [each for won, over in (earlier, recent) for each in games(50, won, over_par=over)]
    assert headline(report(history)) == words


def test_choosing_easier_deals_is_not_progress():
    earlier = games(80, won=16, rating=70) + games(20, won=18, rating=30)
    recent = games(20, won=4, rating=70) + games(80, won=72, rating=30)
    found = report(earlier + recent).winning.trend
    assert (found.direction, found.earlier) == ("unclear", found.recent)


def test_chance_is_rarely_taken_for_a_change():
    chance = random.Random(1)

    def half():
        return [(chance.randrange(3), chance.random() < 0.6) for _ in range(50)]

    assert sum(trend(half(), half()).direction != "unclear" for _ in range(1000)) <= 20


def test_a_loss_outside_a_whole_batch_changes_nothing_that_is_said():
    batch = [game("mistake", fatal_move=move, batch="a") for move in (1, 10, 11, 25, 26)]
    assert [each.count for each in report(batch).losing.stages] == [2, 2, 1]
    for others in ([], batch, batch[1:]):
        one, other = game("gave_up"), game("mistake", fatal_move=3, theme="last-cell")
        assert report([*others, one]) == report([*others, other])
    assert report(batch[1:]).losing.counted == 0


def test_the_commonest_theme_leads_to_its_puzzles():
    themes = ["last-cell"] * 3 + ["dig-out", ""]
    history = [game("mistake", fatal_move=5, theme=theme, batch="a") for theme in themes]
    assert "commonest theme is “The last cell”" in said(history)
    links = [url for card in cards(report(history)) for url in card.links]
    assert {"/puzzles?own=1", "/puzzles?theme=last-cell"} <= set(links)


def test_wins_under_par_are_said_to_be():
    assert "on average 1 move under par" in said(games(10, won=10, over_par=-1))


def test_how_and_when_games_are_lost_is_compared_over_time():
    earlier = [game("mistake", fatal_move=4, batch=f"a{i // 5}") for i in range(15)]
    recent = [game("gave_up", batch=f"b{i // 5}") for i in range(15)]
    words = said(earlier + recent)
    assert "That was 100% lately and 0% before." in words
    assert "the first ten moves caused 0% lately and 100% before." in words
