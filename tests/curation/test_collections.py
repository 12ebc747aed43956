import pytest
from django.contrib.auth.models import Group, Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from curation.deal_lists import LARGEST_LIST_BYTES
from curation.editing import add_deals, copy_to_draft, numbers_in, publish, set_deals
from curation.models import CandidateSearch, Collection, RatedDeal


def url(collection, page="change"):
    return f"/admin/curation/collection/{collection.pk}/{page}/"


def said(response):
    return [str(message) for message in response.context["messages"]]


@pytest.fixture
def published(collections):
    return Collection.objects.get(difficulty="relaxed", status="published")


def test_a_copy_is_published_in_place_of_its_original(curator, published):
    curator.post(url(published, "copy"))
    copy = Collection.objects.get(status="draft")
    assert "Relaxed, version 1 will be retired" in curator.get(url(copy, "publish")).text
    assert Collection.objects.get(pk=copy.pk).status == "draft"

    page = curator.post(url(copy, "publish"), follow=True)
    assert said(page) == ["Published Relaxed, version 2."]
    assert "by curator" in page.text
    assert numbers_in(copy) == numbers_in(published)
    published.refresh_from_db()
    assert (published.status, published.retired_by.username) == ("retired", "curator")


def test_publishing_refuses_bad_deals_by_name(curator, draft):
    RatedDeal.objects.create(number=11982, verdict="unsolvable")
    set_deals(draft, [11982, 7])
    assert "<li>Unwinnable: #11982.</li>" in curator.get(url(draft, "publish")).text
    [message] = said(curator.post(url(draft, "publish"), follow=True))
    assert message.endswith("Unwinnable: #11982. Not verified: #7.")
    assert Collection.objects.get().status == "draft"


def test_publishing_and_retiring_need_their_own_permission(curator, published, draft):
    Group.objects.get().permissions.remove(Permission.objects.get(codename="publish_collection"))
    assert "Publish…" not in curator.get(url(draft)).text
    assert curator.post(url(draft, "publish")).status_code == 403
    assert curator.post(url(published, "retire")).status_code == 403


@pytest.mark.parametrize("status", ["published", "retired"])
def test_a_version_never_changes_even_for_a_superuser(superuser, published, status):
    if status == "retired":
        assert "will have no deals" in superuser.get(url(published, "retire")).text
        superuser.post(url(published, "retire"), follow=True)
    before = numbers_in(published)
    assert superuser.post(url(published), {"difficulty": "standard"}).status_code == 403
    assert superuser.post(url(published, "delete"), {"post": "yes"}).status_code == 403
    for page, form in ("edit", {"edit": "shuffle"}), ("import", {"text": "5", "confirm": ""}):
        refused = superuser.post(url(published, page), form, follow=True)
        assert said(refused) == [f"Relaxed, version 1 is {status}, so cannot be changed."]
    assert numbers_in(published) == before


def test_a_draft_is_made_renamed_and_deleted(curator):
    curator.post("/admin/curation/collection/add/", {"difficulty": "standard"})
    draft = Collection.objects.get()
    set_deals(draft, [5])
    curator.post(url(draft), {"difficulty": "challenge", "note": "<b>mine</b>"})
    listing = curator.get("/admin/curation/collection/").text
    assert "Challenge, draft" in listing
    assert "&lt;b&gt;mine" in listing
    curator.post(url(draft, "delete"), {"post": "yes"})
    assert not Collection.objects.exists()


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ({"edit": "remove", "deal": [2, 4]}, [1, 3]),
        ({"edit": "move", "deal": [3, 4], "place": 2}, [1, 3, 4, 2]),
        ({"edit": "move", "deal": [1], "place": 99}, [2, 3, 4, 1]),
        ({"edit": "move", "deal": [4], "place": "x"}, [1, 2, 3, 4]),
        ({"edit": "remove"}, [1, 2, 3, 4]),
        ({"edit": "sort"}, [3, 2, 1, 4]),
    ],
)
def test_a_draft_is_reordered_and_pruned(curator, draft, form, expected):
    RatedDeal.objects.bulk_create([RatedDeal(number=2, rating=60), RatedDeal(number=3, rating=30)])
    set_deals(draft, [1, 2, 3, 4])
    assert len(said(curator.post(url(draft, "edit"), form, follow=True))) == 1
    assert numbers_in(draft) == expected


@pytest.mark.parametrize(("replace", "expected"), [("", [9, 617, -1]), ("on", [617, -1])])
def test_an_import_is_previewed_and_then_confirmed(curator, draft, replace, expected):
    set_deals(draft, [9])
    file = SimpleUploadedFile("deals.csv", b"\xef\xbb\xbfPicks;\nDeal;Note\n#617;a\n-1;b\n")
    preview = curator.post(url(draft, "import"), {"file": file, "replace": replace})
    assert 'name="text" value="617;-1"' in preview.text
    assert RatedDeal.objects.count() == 1
    curator.post(url(draft, "import"), {"text": "617;-1", "replace": replace, "confirm": ""})
    assert numbers_in(draft) == expected


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        ("5\n0\n6\n<i>", ["Line 2: “0” is not a deal", "Line 4: “&lt;i&gt;” is not a deal"]),
        (";".join(map(str, range(1, 1002))), ["That is 1,001 deals"]),
        ("5" * (LARGEST_LIST_BYTES + 1), ["That is too large"]),
        ("", ["Give either"]),
    ],
    ids=["bad rows", "too many", "too large", "empty"],
)
def test_nothing_is_half_imported(curator, draft, text, causes):
    page = curator.post(url(draft, "import"), {"text": text, "confirm": ""}).text
    assert [cause for cause in causes if cause not in page] == []
    assert not RatedDeal.objects.exists()


def test_an_export_imports_as_the_same_collection(curator, published, draft):
    set_deals(draft, [-2, *numbers_in(published), -1])
    file = SimpleUploadedFile("export.csv", curator.get(url(draft, "export")).content)
    other = Collection.objects.create(difficulty="relaxed")
    curator.post(url(other, "import"), {"file": file, "confirm": ""})
    assert numbers_in(other) == numbers_in(draft)


def test_the_chart_holds_every_deal_and_the_page_has_few_queries(
    curator, published, django_assert_max_num_queries
):
    with django_assert_max_num_queries(15):
        chart = curator.get(url(published)).context["chart"]
    assert sum(bar.count for bar in chart.bars) == 100
    assert {bar.difficulty for bar in chart.bars} == {"relaxed"}


def confirm(curator, page, **form):
    shown = {"shown": page.context["shown"], "confirm": ""}
    return curator.post(page.request["PATH_INFO"], form | shown, follow=True)


@pytest.mark.parametrize(
    "change",
    [
        lambda draft: set_deals(draft, numbers_in(draft)[::-1]),
        lambda draft: publish(copy_to_draft(draft), None),
        lambda draft: Collection.objects.filter(pk=draft.pk).update(difficulty="standard"),
    ],
    ids=["its deals", "what it replaces", "its difficulty"],
)
def test_publish_asks_again_after_a_change(curator, published, draft, change):
    set_deals(draft, numbers_in(published)[:2])
    opened = curator.get(url(draft, "publish"))
    change(draft)
    again = confirm(curator, opened)
    assert said(again)[0].startswith("Nothing was done")
    assert Collection.objects.get(pk=draft.pk).status == "draft"
    assert "Nothing was done" not in confirm(curator, again).text


def test_retire_never_takes_the_version_that_came_after(curator, published):
    publish(successor := copy_to_draft(published), None)
    assert "is retired" in said(curator.post(url(published, "retire"), follow=True))[0]
    assert Collection.objects.get(pk=successor.pk).status == "published"


def test_an_import_asks_again_before_it_drops_a_deal_that_it_did_not_count(curator, draft):
    form = {"text": "617", "replace": "on"}
    preview = curator.post(url(draft, "import"), form)
    add_deals(draft, [9])
    again = confirm(curator, preview, **form)
    assert ("lose 1 that it has now" in again.text, numbers_in(draft)) == (True, [9])
    confirm(curator, again, **form)
    assert numbers_in(draft) == [617]


@pytest.mark.parametrize("deed", ["publish", "delete"])
def test_a_search_stops_with_its_draft(curator, published, draft, deed):
    set_deals(draft, numbers_in(published)[:1])
    CandidateSearch.objects.create(lowest_rating=1, highest_rating=2, draft=draft)
    curator.post(url(draft, deed), {"post": "yes"})
    assert CandidateSearch.objects.get().status == "stopped"
