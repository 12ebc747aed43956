from datetime import UTC, datetime

import pytest
from django.db import IntegrityError

from accounts.models import AccessChange
from freecell_site.models import Receipt
from games.store import rows

NOON = datetime(2027, 1, 6, 12, 0, 0, 123000, UTC)


def stored():
    return list(Receipt.objects.order_by("pk").values_list("pk", "answer", "until"))


@pytest.mark.parametrize(("if_taken", "answer"), [("skip", "old"), ("replace", "100% 'new'")])
def test_a_taken_key_is_skipped_or_replaced_and_the_other_rows_are_stored(db, if_taken, answer):
    rows.insert([Receipt("a", "old", NOON)])
    rows.insert([Receipt("a", "100% 'new'", NOON), Receipt("b", "", NOON)], if_taken)
    assert stored() == [("a", answer, NOON), ("b", "", NOON)]


def test_a_taken_key_fails_by_default(db):
    rows.insert([Receipt("a", "", NOON)])
    with pytest.raises(IntegrityError):
        rows.insert([Receipt("a", "", NOON)])


def test_more_rows_than_one_statement_takes_are_all_inserted_and_deleted(db):
    count = 2 * rows.MOST_PARAMETERS + 5
    rows.insert([AccessChange(player_id=player) for player in range(count)])
    first, *others = AccessChange.objects.order_by("player_id").values_list("pk", flat=True)
    assert len(others) == count - 1
    rows.delete(AccessChange, others)
    assert list(AccessChange.objects.values_list("pk", "player_id")) == [(first, 0)]
