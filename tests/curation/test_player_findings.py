from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.guests import create_guest
from curation.models import Feedback, RatedDeal
from curation.player_findings import PlayerFindings, findings_by_deal
from games.models import Game, GameSummary


@pytest.fixture(autouse=True)
def standard_deals(db):
    RatedDeal.objects.bulk_create(RatedDeal(number=n, rating=50) for n in range(1, 6))


def played(deal, outcome, player=None, answer=None, difficulty="standard", counts=True):
    game = Game.objects.create(owner=player or create_guest())
    at = timezone.now() + timedelta(minutes=GameSummary.objects.count())
    GameSummary.objects.create(
        game=game,
        owner=game.owner,
        deal=deal,
        layout=deal,
        difficulty=difficulty,
        started_at=at,
        outcome=outcome,
        counts=counts,
    )
    if answer:
        Feedback.objects.create(game=game, answer=answer)
    return game.owner


def test_a_player_counts_once_with_their_first_game_and_latest_answer():
    player = played(1, "abandoned", answer="too_hard")
    played(1, "won", player, answer="too_hard")
    played(1, "won", player, answer="about_right")
    assert findings_by_deal() == {1: PlayerFindings(attempts=1, wins=0, about_right=1)}


def test_a_game_left_before_its_first_move_is_no_attempt():
    played(1, "won", played(1, "abandoned", counts=False))
    assert findings_by_deal() == {1: PlayerFindings(attempts=1, wins=1)}


def test_a_deal_already_played_unrated_gives_no_first_attempt():
    played(1, "won", played(1, "abandoned", difficulty="easy"))
    assert findings_by_deal() == {}


def test_misrated_deals_come_first_but_one_player_is_not_enough(curator, django_assert_num_queries):
    for _ in range(12):
        played(1, "won")
        played(2, "won")
        played(3, "won")
    for _ in range(6):
        played(4, "abandoned", answer="too_hard")
    played(5, "abandoned", answer="too_hard")
    with django_assert_num_queries(3):
        findings = findings_by_deal()
    assert {n: seen.seems for n, seen in findings.items() if seen.seems} == {4: "harder"}
    assert findings[4].surprise == pytest.approx(6 * 36 / 37 / 16 + 0.5 * 6 / 16)

    page = curator.get("/admin/curation/rateddeal/misrated/")
    assert page.context["reports"][0].deal.number == 4
    listing = curator.get("/admin/curation/rateddeal/", {"seems": "harder"}).text
    assert "0 of 6 (0%)" in listing
    assert "12 of 12" not in listing
