"""The release that a device keeps."""

from django.test import Client

from frontend.offline.release import current_release
from training.lessons.courses import LESSONS


def test_the_release_is_the_same_for_everyone_and_needs_no_data(
    new_account, django_assert_num_queries
):
    account, stranger = Client(), Client()
    account.force_login(new_account().user)
    current_release.cache_clear()
    first = account.get("/offline/release").json()
    current_release.cache_clear()
    with django_assert_num_queries(0):
        current_release()
    assert stranger.get("/offline/release").json() == first
    assert first["id"] in stranger.get("/service-worker.js").text
    assert {"/", "/help", *(f"/lessons/{slug}" for slug in LESSONS)} <= first["pages"].keys()
    assert len([name for name in first["files"] if "/courts/" in name]) == 12
