from datetime import timedelta

import pytest
from django.db.models import Count
from django.utils import timezone

from accounts.models import User
from games.store.prepared import prepared
from leaderboard.models import Ban

AWKWARD = "o'brien %s"


def joined_by(names, moment, *, is_guest):
    users = User.objects.filter(username__in=names, date_joined__lte=moment, is_guest=is_guest)
    return users.order_by("username").values_list("username", "date_joined", "is_guest")


@pytest.fixture
def now(db):
    now = timezone.now()
    for days, name in enumerate(["a", "b", AWKWARD]):
        User.objects.create(username=name, date_joined=now - timedelta(days), is_guest=name == "b")
    return now


def test_it_gives_what_the_orm_gives_for_other_values_lengths_and_choices(now):
    quick, found = prepared(joined_by), []
    for names in (["a"], ["b"], [AWKWARD, "a"], ["a", "b", "nobody"], []):
        for moment in (now, now - timedelta(1)):
            for is_guest in (False, True):
                rows = quick(names, moment, is_guest=is_guest)
                # By their text, since 1 equals True.
                assert str(rows) == str(list(joined_by(names, moment, is_guest=is_guest)))
                found += rows
    assert {name for name, *_ in found} == {"a", "b", AWKWARD}


def test_it_is_built_once_for_each_shape(now):
    builds = []

    @prepared
    def ids(names):
        builds.append(names)
        return User.objects.filter(username__in=names).values_list("pk")

    assert ids(["a"]) != ids(["b"])
    assert len(ids(["a", "b"])) == 2
    assert len(builds) == 2


def test_an_argument_that_would_be_fixed_in_the_sql_is_refused(db):
    @prepared
    def shouting(name):
        return User.objects.filter(username=f"{name}!").values_list("pk")

    with pytest.raises(TypeError, match="shouting must pass each argument"):
        shouting("a")


def test_a_reused_statement_keeps_the_order_and_types_of_joined_and_computed_columns(now):
    def columns(name):
        counted = User.objects.filter(username=name).annotate(count=Count("games"))
        return counted.values_list("is_guest", "count", "ban__at", "date_joined", "pk")

    Ban.objects.create(player=User.objects.get(username="b"))
    quick = prepared(columns)
    assert str(quick("b")) == str(quick("b")) == str(list(columns("b")))
