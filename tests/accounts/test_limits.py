import asyncio
import re
import time

import pytest
from django.urls import reverse

from accounts.fair_use import counting, limits
from accounts.fair_use.addresses import subscriber
from games.errors import TooFast
from games.jobs.solver_lanes import Lane
from tests.accounts.visitor import PASSWORD, Visitor
from tests.support.server import ROOT


def test_a_window_is_one_callers_and_ends(monkeypatch):
    now = 0
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: now)
        windows = counting.FixedWindows(60)
    assert [windows.add(who) for who in "aab"] == [1, 2, 1]
    now = 59
    assert windows.add("a") == 3
    now = 61
    assert windows.add("a") == 1


def test_a_full_counter_forgets_the_caller_that_it_saw_longest_ago(monkeypatch):
    monkeypatch.setattr(counting, "MOST_CALLERS", 2)
    windows, hour = counting.FixedWindows(600), counting.LastHour()
    for who in "abac":
        windows.add(who)
        hour.add(who, 1)
    assert [windows.add(who, 0) for who in "ab"] == [hour.total(who) for who in "ab"] == [2, 0]


@pytest.mark.parametrize("is_on", [True, False])
def test_one_setting_lifts_limits_and_quotas(settings, is_on):
    settings.RATE_LIMITS_ON = is_on
    limit, quota = limits.Limit("tries", "1 per hour"), limits.Quota("places", 1)
    assert [limit.allows(1), quota.take(1)] == [True, True]
    assert [limit.allows(1), quota.take(1)] == [not is_on] * 2
    quota.give_back(1)
    assert quota.take(1)


def test_a_search_past_the_quota_is_refused(settings, monkeypatch):
    settings.RATE_LIMITS_ON = True
    monkeypatch.setattr(limits, "SEARCHES", limits.Quota("test searches", 0))
    with pytest.raises(TooFast, match="test searches"):
        asyncio.run(Lane("test").run(1, print))


def test_an_ipv6_subscriber_is_one_caller():
    assert subscriber("2001:db8::1") == subscriber("2001:db8::f:2") != subscriber("2001:db8:1::1")
    assert subscriber("::ffff:192.0.2.1") == subscriber("192.0.2.1") != subscriber("192.0.2.2")


def test_link_previews_are_limited(visitor, limits_on, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES", limits.Limit("test pictures", "2 per hour"))
    pictures = [reverse("deal-picture", args=[1]), reverse("game-picture", args=[visitor.deal()])]
    assert [visitor.get(url).status_code for url in pictures * 2] == [200, 200, 429, 429]


def test_a_forged_address_does_not_escape_the_limits_on_guessing(visitor, limits_on, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/h/ip"}
    fields = {"login": "nobody", "password": PASSWORD}
    statuses = [
        visitor.client.post("/account/sign-in", fields, HTTP_X_FORWARDED_FOR=claim).status_code
        for claim in ("192.0.2.1", "192.0.2.2")
    ]
    assert statuses == [200, 429]


def test_a_class_at_one_address_can_all_sign_up_mistype_and_sign_in(limits_on):
    for number in range(31):
        name, pupil = f"pupil{number}", Visitor()
        assert Visitor().sign_up(name).status_code == 302
        assert [pupil.sign_in(name, "a slip").status_code for _ in range(2)] == [200, 200]
        assert pupil.sign_in(name).status_code == 302


def test_the_manual_gives_every_limit():
    manual = (ROOT / "docs/operators/limits.md").read_text().lower()
    for each in vars(limits).values():
        if isinstance(each, limits.Limit | limits.Quota | limits.Allowance):
            most = each.rate.amount if isinstance(each, limits.Limit) else each.most
            most = most // limits.MEGABYTE or most
            row = re.search(rf"^\| {each.what}[^|]*\| {most:,} .*", manual, re.MULTILINE)
            assert row, each.what
            is_shared = isinstance(each, limits.Limit) and each.is_shared
            assert is_shared != bool(re.search(r"(in each process|\| socket) \|$", row[0])), row[0]
