import time
from datetime import timedelta

from curation.models import RatedDeal
from games.jobs import claims


def test_a_live_worker_keeps_its_row_for_longer_than_a_claim_lasts(store, monkeypatch):
    monkeypatch.setattr(claims, "CLAIM", timedelta(seconds=2))
    RatedDeal.objects.create(number=1)
    with claims.claimed(RatedDeal.objects.all()) as mine:
        time.sleep(2.1)
        with claims.claimed(RatedDeal.objects.all()) as theirs:
            assert (mine.number, theirs) == (1, None)
    with claims.claimed(RatedDeal.objects.all()) as next_step:
        assert next_step == mine
