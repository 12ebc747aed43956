"""Moderators can change or remove every name and title that others see."""

import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.db import models
from django.utils import timezone

from accounts.deletion import delete_player
from accounts.guests import create_guest
from accounts.models import NameChange, NameTaken, User
from contests.attempts import attempt
from contests.hosting import plan_contest
from contests.models import Club, Contest, Entrant, Entry, Membership, Tournament
from contests.names.kinds import TEXT_KINDS
from contests.races import lobby
from contests.seals import store_contest
from games.domain.difficulties import EASY
from tests.support.results import account, browser_of

NAMES = "/admin/accounts/namechange/"
PASSWORD = "a long password"

# Each text field that moderators cannot change, by the reason why they need not.
EXEMPT = {
    "only its writer and admins see it": """
        User.email User.unconfirmed_email User.password Token.name StoredEvent.command_id""",
    "only the host, whose portal wrote it, sees it": """
        Entry.reference Entrant.reference Ticket.reference""",
    "only staff write it": """
        User.first_name User.last_name Ban.reason Collection.note
        NameChange.before NameChange.after""",
    "the server writes it, or checks it against a list": """
        User.folded_name User.written_shape User.folded_shape Token.digest Installation.name
        NameChange.kind NameChange.key NameChange.folded_name Receipt.answer
        StoredPuzzle.theme StoredPuzzle.data PuzzleOutcome.puzzle Study.theme Study.batch
        Club.invitation Weekly.zone Weekly.difficulty Weekly.rank_by Scoresheet.stamp
        Tournament.difficulty Contest.difficulty Rung.climb Rung.previous
        LadderStanding.climb LadderStanding.best_climb LadderStanding.last_game
        Result.difficulty Result.contest Result.forced BestWin.board Tally.board RatedDeal.line
        StoredEvent.type StoredEvent.payload Help.watched HintLine.plan Review.line Review.findings
        GameSummary.difficulty GameSummary.origin GameSummary.outcome""",
}


def test_every_text_field_is_moderated_or_expressly_exempt():
    ours = (app for app in apps.get_app_configs() if not app.name.startswith(("django", "allauth")))
    fields = {
        f"{model.__name__}.{field.name}"
        for app in ours
        for model in app.get_models()
        for field in model._meta.local_fields
        if isinstance(field, models.CharField | models.TextField)
        and not (field.choices or field.primary_key)
    }
    moderated = {f"{kind.model.__name__}.{kind.field}" for kind in TEXT_KINDS.values()}
    assert fields == moderated | set(" ".join(EXEMPT.values()).split())


@pytest.fixture
def moderator(clock):
    user = account("moderator", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="moderate_names"))
    return browser_of(user)


@pytest.fixture
def written(moderator, clock):
    """One row of each kind, each a minute later than the last."""

    def later(row):
        clock.shift(60)
        return row

    clock.shift(60)
    host = later(account("Грубый"))
    race = plan_contest(host.pk, "race", EASY, 1, title="грубый race")
    later(store_contest(race))
    club = later(Club.objects.create(name="<b>грубый</b>"))
    now = timezone.now()
    terms = {"deals": 1, "undo": True, "opens_at": now, "closes_at": now + timedelta(hours=1)}
    terms["planned_length"] = timedelta(hours=1)
    tournament = later(Tournament.objects.create(title="грубый cup", club=club, **terms))
    guest = {"player": create_guest(), "nickname": "грубый guest"}
    return {
        "account": host,
        "contest": race,
        "club": club,
        "tournament": tournament,
        "entry": Entry.objects.create(contest=race, **guest),
        "entrant": Entrant.objects.create(tournament=tournament, **guest),
        "member": Membership.objects.create(club=club, **guest),
    }


def listed(moderator, **query):
    return re.findall(
        rf'<th scope="row"><a href="{NAMES}(\w+)/\w+/', moderator.get(NAMES, query).text
    )


def text_of(kind, row):
    row.refresh_from_db()
    return getattr(row, TEXT_KINDS[kind].field)


def send(moderator, kind, row, **fields):
    return moderator.post(f"{NAMES}{kind}/{row.pk}/", {"before": text_of(kind, row)} | fields)


def test_one_list_has_every_kind_latest_first_and_is_searched_in_any_case(moderator, written):
    latest_first = ["entrant", "member", "tournament", "club", "contest", "entry", "account"]
    assert listed(moderator, q="ГРУБЫЙ") == latest_first
    assert set(latest_first) == set(TEXT_KINDS)
    assert listed(moderator, kind="account") == ["account", "account"]
    assert listed(moderator, q=written["club"].pk) == ["member", "club"]
    assert listed(moderator, q="(.*") == listed(moderator, q="\0") == []
    assert "<b>грубый" not in moderator.get(NAMES).text
    assert NAMES in moderator.get("/admin/").text
    for missing in "account/x", "account/" + "9" * 30, "nothing/1", "club/1":
        assert moderator.get(f"{NAMES}{missing}/").status_code == 404


def test_every_kind_can_be_changed_and_removed_and_each_change_is_logged(moderator, written):
    for kind, row in written.items():
        send(moderator, kind, row, text=f"polite-{kind}")
        assert text_of(kind, row) == f"polite-{kind}"
    for kind in "account", "contest", "club", "tournament", "member":
        send(moderator, kind, written[kind], remove="Remove")
    left = {kind: re.sub(r"\d", "", text_of(kind, row)) for kind, row in written.items()}
    guests = dict.fromkeys(["entry", "entrant", "member"], "Guest ")
    assert left == guests | {"account": "player-", "club": "Club ", "contest": "", "tournament": ""}
    assert NameChange.objects.filter(by__username="moderator").count() == 12
    assert "грубый cup" in moderator.get(f"{NAMES}log/").text


def test_a_new_text_keeps_the_rules_that_players_keep(moderator, written):
    for name in "MODERATOR", "rnoderator", "guest-1", "two words", "pa\u0440a", "":
        assert "errorlist" in send(moderator, "account", written["account"], text=name).text
    for nickname in "x" * 25, "a\nb", "a\u202eb":
        assert "errorlist" in send(moderator, "entry", written["entry"], text=nickname).text
    assert not NameChange.objects.exists()


def test_a_text_that_changed_since_the_page_was_shown_is_left_alone(moderator, written):
    send(moderator, "club", written["club"], before="An earlier name", remove="Remove")
    assert text_of("club", written["club"]) == "<b>грубый</b>"


def test_a_race_s_sockets_are_told_of_its_title_and_its_racers_names(moderator, written):
    for revision, kind in enumerate(["contest", "entry", "account"], 1):
        send(moderator, kind, written[kind], text="polite")
        assert Contest.objects.get().revision == revision


def test_a_guest_s_browser_does_not_bring_a_removed_nickname_back(moderator, written):
    entry = written["entry"]
    send(moderator, "entry", entry, remove="Remove")
    lobby.join(entry.contest_id, entry.player_id, "грубый guest", ready=True)
    store_contest(challenge := plan_contest(entry.player_id, "friend", EASY, 1))
    attempt(challenge.pk, entry.player_id, "Грубый guest")
    assert list(Entry.objects.values_list("nickname", flat=True)) == [text_of("entry", entry)] * 2
    assert entry.nickname.startswith("Guest ")


def test_a_renamed_player_signs_in_by_either_name_and_is_told_until_they_answer(moderator):
    player = User.objects.create_user("Rude", password=PASSWORD)
    send(moderator, "account", player, text="Polite")
    assert browser_of().get("/players/Rude").status_code == 404
    with pytest.raises(NameTaken):
        account("RUDE")
    for name, password, status in (
        ("rude", "no", 200),
        ("polite", PASSWORD, 302),
        ("rude", PASSWORD, 302),
    ):
        browser = browser_of()
        answer = browser.post("/account/sign-in", {"login": name, "password": password})
        assert answer.status_code == status
    for page in "/", "/profile":
        assert "changed your name to <strong><bdi>Polite<" in browser.get(page).text
    assert browser.post("/account/name-seen", {"next": "//example.com"}).url == "/"
    assert "changed your name" not in browser.get("/").text
    delete_player(player)
    assert account("Rude")
    assert "Rude" not in moderator.get(f"{NAMES}log/").text.split("<table")[-1]
