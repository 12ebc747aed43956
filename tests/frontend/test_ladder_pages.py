"""What the ladder's pages hold and hide, before any script runs."""

import pytest
from django.utils import timezone

from accounts.models import User
from contests.ladder.climbing import ladder_game
from contests.models import LadderStanding, Rung
from leaderboard import moderation
from leaderboard.ranking import ROWS_A_PAGE
from tests.support.ladder import climb, give_up
from tests.support.results import browser_of


@pytest.fixture
def climber(new_account):
    return new_account()


def text_of(path, user=None):
    response = browser_of(user).get(path)
    assert response.status_code == 200
    return response.content.decode()


def test_looking_at_the_ladder_deals_nothing(climber):
    for path in "/ladder", "/ladder/0", "/ladder/4/rows", "/ladder/4/streaks", "/profile":
        text_of(path, climber.user)
    assert not Rung.objects.exists()


def test_no_page_names_the_deal_of_an_open_game(climber):
    game = ladder_game(climber.user.pk, 4).game_id
    pages = f"/games/{game}", f"/games/{game}/replay", f"/ladder/streaks/{game}"
    for path in *pages, "/ladder", "/profile":
        assert str(Rung.objects.get().deal) not in text_of(path, climber.user), path


def test_the_ladder_opens_where_a_game_waits(climber):
    ladder_game(climber.user.pk, 3)
    assert 'data-cells="3">Continue your game' in text_of("/ladder", climber.user)
    assert 'data-cells="4">Start a streak' in text_of("/ladder/4", climber.user)
    assert "A game waits" in text_of("/profile", climber.user)


def test_a_lost_game_leads_to_its_review_where_only_its_player_is_offered_the_next(climber):
    state = climber.post("ladder/4/game").json()
    climber.command(state, "abandon")
    replay = f"/games/{state['id']}/replay"
    assert browser_of(climber.user).get(f"/games/{state['id']}").url == f"{replay}#review"
    assert "Start a new streak" in text_of(replay, climber.user)
    assert "Start a new streak" not in text_of(replay)
    climber.post("ladder/4/game")
    assert "Continue your game" in text_of(replay, climber.user)


def test_your_own_row_is_on_every_page_of_a_board(db):
    users = User.objects.bulk_create(User(username=f"p{n}") for n in range(ROWS_A_PAGE + 2))
    LadderStanding.objects.bulk_create(
        LadderStanding(player=user, cells=4, streak=n, held=0, best=100 - n, best_at=timezone.now())
        for n, user in enumerate(users)
    )
    ranks = {"by=streak": len(users), "by=best": 1, f"by=best&start={ROWS_A_PAGE}": 1}
    for query, rank in ranks.items():
        rows = text_of(f"/ladder/4/rows?{query}", users[0])
        assert f'<tr class="you"><td class="rank">{rank}<' in rows
        assert rows.count("<bdi>p0</bdi>") == 1


@pytest.mark.parametrize("rest", ["5", "5/rows", "4?by=moves", "4?start=-1", "streaks/nothing"])
def test_an_address_that_names_no_ladder_or_page_is_not_found(db, rest):
    assert browser_of().get(f"/ladder/{rest}").status_code == 404


def test_no_page_counts_a_held_or_struck_win_in_a_streak(climber, clock, settings):
    settings.RATE_LIMITS_ON = True
    first, held, last = *climb(climber, 1, clock=clock), *climb(climber, 1), give_up(climber)["id"]
    loss, games = f"/games/{last}/replay", f"/ladder/streaks/{first}"
    assert "Your streak ended at 1<" in text_of(loss, climber.user)
    assert "not counted yet: 1 win" in text_of(loss, climber.user)
    assert '"streak": 1, "held": 0, "is_withheld": true' in text_of(f"/games/{held}", climber.user)
    assert "run of 2 wins" in text_of(games)
    assert "1 held for a moderator" in text_of("/ladder/4", climber.user)

    moderation.rule_on([held], "struck", None)
    assert "Your streak ended" not in text_of(loss, climber.user)
    assert "1 struck" in text_of(games)

    moderation.rule_on([held], "released", None)
    assert "Your streak ended at 2<" in text_of(loss, climber.user)
    assert "streak of 2" in text_of(games)
