"""Holding, playing, ranking and closing a tournament, through the API."""

import csv
import io
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import NameChange, User
from contests.models import Contest, Tournament
from contests.overdue import end_overdue_attempts
from contests.tournaments import entering, running_totals
from contests.tournaments.drawing import draw_ahead
from contests.tournaments.table import totals_of
from games.jobs.removal import handing_over
from games.models import Chore
from games.rules.moves import play
from leaderboard import moderation
from tests.accounts.visitor import Visitor
from tests.support.boards import board_of
from tests.support.games import play_at_once
from tests.support.ladder import winning_moves
from tests.support.rest import Rest, refusal


@pytest.fixture
def hold(host):
    def path_of_new(**terms):
        answer = host.post("tournaments", **{"difficulty": "easy", "deals": 2} | terms)
        assert answer.status_code == 201, answer.content
        return f"tournaments/{answer.json()['id']}"

    return path_of_new


def win(player, path, clock=None, seconds=0):
    state = player.post(f"{path}/attempt").json()
    if seconds:
        clock.shift(seconds)
    return state["id"], play_at_once(state["id"], winning_moves(state)).moves


def give_up(player, path, home=0):
    """Plays until that many cards are home."""
    state = player.post(f"{path}/attempt").json()
    board, moves = board_of(state), winning_moves(state)
    count = next(n for n in range(len(moves)) if sum(play(board, moves[:n]).foundations) == home)
    if count:
        play_at_once(state["id"], moves[:count])
    return player.command(player.get(f"games/{state['id']}").json(), "abandon").json()


def table(reader, path, *fields):
    rows = reader.get(path).json()["results"]
    return [tuple(row[field] for field in ("rank", "player", *fields)) for row in rows]


def test_deals_come_in_order_once_each_and_the_same_for_all(hold, host, guest, clock):
    path, solo = hold(), guest.post("games", deal=1).json()
    first, again = (guest.post(f"{path}/attempt") for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert again.json()["id"] == first.json()["id"]
    assert guest.get(f"games/{solo['id']}").json()["status"] == "paused"
    second_deal = f"contests/{path.split('/')[1]}-2"
    while draw_ahead():
        pass
    assert {
        guest.post(f"{second_deal}/attempt").status_code,
        guest.get(second_deal).status_code,
    } == {404}
    boards = [[give_up(each, path)["board"] for _ in range(2)] for each in (guest, host)]
    assert boards[0] == boards[1]
    assert boards[0][0] != boards[0][1]
    assert refusal(guest.post(f"{path}/attempt")) == (409, "all_played")
    assert guest.get("contests").json()["results"] == []


def test_wins_then_cards_home_then_the_chosen_total_decide(hold, new_account, clock, host):
    path = hold(rank_by="time")
    slow, quick, near, far, idle, also_idle = (new_account() for _ in range(6))
    moves = sum(win(slow, path, clock, 50)[1] for _ in range(2))
    struck, _ = (win(quick, path, clock, 20)[0] for _ in range(2))
    for player, home, seconds in (far, 1, 1), (near, 3, 99):
        give_up(player, path, home)
        win(player, path, clock, seconds)
    for player in idle, also_idle:
        player.post(f"{path}/entry")
    assert table(host, path, "won", "cards_home", "seconds") == [
        *((1, "player3", 2, 0, 40), (2, "player2", 2, 0, 100)),
        *((3, "player4", 1, 3, 99), (4, "player5", 1, 1, 1)),
        *((5, "player6", 0, 0, 0), (5, "player7", 0, 0, 0)),
    ]
    Tournament.objects.update(rank_by="moves")
    assert table(host, path, "moves")[:2] == [(1, "player2", moves), (1, "player3", moves)]
    moderation.rule_on([struck], "struck", None)
    before = table(host, path, "won", "deals")
    assert before[3][1:3] == ("player3", 1)
    call_command("rebuild")
    assert table(host, path, "won", "deals") == before


def test_running_totals_take_in_new_results_between_recounts(hold, host, guest, clock, monkeypatch):
    monkeypatch.setattr(running_totals, "TIME_FOR_RECOUNTS", 1e-9)
    path, running = hold(), running_totals.RunningTotals()
    tournament = Tournament.objects.get()
    for player in host, guest, host:
        running.of(tournament)
        win(player, path, clock, 60)
        assert running.of(tournament) == totals_of(tournament)
    assert list(totals_of(tournament, since=timezone.now())) == [host.user.pk]


def test_nobody_plays_before_the_start_or_after_the_close(hold, guest, clock):
    start = timezone.now() + timedelta(hours=1)
    path = hold(opens_at=start, closes_at=start + timedelta(hours=1))
    assert refusal(guest.post(f"{path}/attempt")) == (409, "not_started")
    assert guest.post(f"{path}/entry", name="Early").json()["you"]["player"] == "Early"
    assert guest.delete(f"{path}/entry").status_code == 204
    assert table(guest, path) == []
    clock.shift(3600)
    state = guest.post(f"{path}/attempt").json()
    assert refusal(guest.delete(f"{path}/entry")) == (409, "already_begun")
    clock.shift(3600)
    assert refusal(guest.post(f"{path}/attempt")) == (409, "contest_closed")
    assert end_overdue_attempts()
    assert guest.get(f"games/{state['id']}").json()["forced"] == "out_of_time"


@pytest.mark.parametrize("undo", [True, False])
def test_undo_is_the_organisers_choice_and_hints_are_never_given(hold, guest, undo):
    state = guest.play(guest.post(f"{hold(undo=undo)}/attempt").json(), ["1a", "2b"])
    assert guest.command(state, "undo", turns=2).status_code == (200 if undo else 409)
    assert refusal(guest.post(f"games/{state['id']}/hint"))[1] == "no_assistance"


def test_deals_and_games_are_sealed_until_the_organiser_closes_it(hold, host, guest):
    path, other = hold(), Rest.guest()
    (won, _), unfinished = win(guest, path), other.post(f"{path}/attempt").json()
    number = Contest.objects.get(position=1).deal
    asks = [f"games/{won}/review", f"games/{won}/export.txt", f"deals/{number}"]
    assert {guest.get(each).status_code for each in asks} == {403}
    assert host.get(f"games/{won}").status_code == 403
    assert won.encode() not in host.get(path).content
    assert refusal(guest.post(f"{path}/close")) == (403, "not_the_host")
    for _ in range(2):
        closed = host.post(f"{path}/close").json()
        assert [row["deals"][0]["status"] for row in closed["results"]] == ["won", "out_of_time"]
        assert closed["results"][0]["deals"][0]["game"] == won
    assert [guest.get(each).status_code for each in asks] == [202, 200, 200]
    assert host.get(f"games/{unfinished['id']}").json()["deal"] == number


def test_a_removed_entrant_is_out_until_put_back(hold, host, guest):
    path = hold()
    win(guest, path)
    open_game = guest.post(f"{path}/attempt").json()["id"]
    entrant = f"{path}/entrants/{guest.get(path).json()['you']['entrant']}"
    assert refusal(guest.delete(entrant)) == (403, "not_the_host")
    host.delete(entrant)
    assert (table(host, path), len(host.get(path).json()["removed"])) == ([], 1)
    assert guest.get(f"games/{open_game}").json()["status"] == "abandoned"
    assert refusal(guest.post(f"{path}/entry")) == (403, "removed")
    assert [guest.get(path).json()[key] for key in ("is_removed", "removed")] == [True, []]
    host.client.put(f"/api/v1/{entrant}")
    assert table(host, path, "won")[0][2] == 1


def test_running_it_again_makes_one_more_on_the_same_terms(hold, host, clock):
    path = hold(undo=True, title="Club night", closes_at=timezone.now() + timedelta(hours=2))
    host.post(f"{path}/close")
    first, second = (host.post(f"{path}/again") for _ in range(2))
    assert (first.status_code, second.status_code, second.json()) == (201, 200, first.json())
    again = Tournament.objects.get(pk=host.get(path).json()["again"])
    assert (again.title, again.undo, again.status) == ("Club night", True, "open")
    assert again.closes_at - again.opens_at == timedelta(hours=2)


def test_the_spreadsheet_agrees_with_the_table_and_names_stay_text(hold, host, guest, monkeypatch):
    path, other = hold(), Rest.guest()
    guest.post(f"{path}/entry", name="=1+1", reference="@ref")
    assert refusal(other.post(f"{path}/entry", reference="@ref")) == (409, "reference_used")
    assert refusal(guest.post(f"{path}/attempt", reference="b")) == (409, "other_reference")
    other.post(f"{path}/entry", name='Zoë;"=x')
    _, moves = win(guest, path)
    give_up(other, path, home=2)
    assert refusal(guest.get(f"{path}/results.csv")) == (403, "not_the_host")
    assert table(guest, path, "reference")[0] == (1, "=1+1", None)
    assert table(host, path, "reference")[0] == (1, "=1+1", "@ref")
    text = host.get(f"{path}/results.csv").content.decode("utf-8-sig")
    columns = "Rank", "Player", "Reference", "Won", "Moves", "Deal 1 cards home", "Deal 2 result"
    assert [[row[each] for each in columns] for row in csv.DictReader(io.StringIO(text))] == [
        ["1", "'=1+1", "'@ref", "1", str(moves), "52", ""],
        ["2", 'Zoë;"=x', "", "0", "0", "2", ""],
    ]
    monkeypatch.setattr("contests.tournaments.api.FEW_ATTEMPTS", 0)  # through the side process
    assert host.get(f"{path}/results.csv").content.decode("utf-8-sig") == text


def test_signing_in_keeps_one_row_with_the_earlier_attempt(hold, host, clock):
    path, guest, account = hold(), Visitor(), Visitor()
    guest.api("session")
    account.sign_up("twice")
    first = guest.api(f"{path}/attempt", {"reference": "r"}).json()["id"]
    clock.shift(1)
    later = account.api(f"{path}/attempt").json()
    play_at_once(later["id"], winning_moves(later))
    guest.sign_in("twice")
    assert table(host, path, "won", "reference") == [(1, "twice", 0, "r")]
    assert account.api(f"{path}/attempt").json()["id"] == first


def test_no_deal_counts_twice_at_any_step_of_signing_in(hold, guest, new_account):
    path, account = hold(), new_account()
    for player in account, guest:
        win(player, path)
    tournament = Tournament.objects.get()
    heir, leaver = (each.player for each in tournament.entrants.order_by("pk"))
    Chore.objects.create(kind=Chore.Kind.REMOVE, player=leaver, heir=heir)
    assert {totals_of(tournament)[heir.pk].won for _ in handing_over(leaver.pk, heir.pk)} == {1}
    call_command("verify")


def test_it_fills_up_and_the_worker_draws_only_just_ahead(hold, host, guest, monkeypatch):
    monkeypatch.setattr(entering, "MOST_ENTRANTS", 1)
    path, drawn = hold(deals=50), []
    for _ in range(3):
        while draw_ahead():
            pass
        drawn.append(Contest.objects.count())
        give_up(guest, path)
    assert drawn == [3, 3, 4]
    assert refusal(host.post(f"{path}/attempt")) == (409, "tournament_full")


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"deals": 51}, "deals"),
        ({"deals": 1, "rank_by": "luck"}, "rank_by"),
        ({"deals": 1, "opens_at": "2027-01-05T12:00:00Z"}, "start must be in the future"),
        ({"deals": 1, "closes_at": "2027-01-06T11:00:00Z"}, "close must be after the start"),
        ({"deals": 1, "closes_at": "2027-01-07T11:00:00"}, "closes_at"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(host, terms, cause):
    answer = host.post("tournaments", **terms)
    assert (answer.status_code, cause in answer.json()["message"]) == (400, True)


def test_a_nickname_that_a_moderator_changed_does_not_come_back(hold, guest):
    player = User.objects.get(is_guest=True)
    NameChange.objects.create(player_id=player.pk, before="Rude", after="Polite")
    assert guest.post(f"{hold()}/entry", name="rude").json()["you"]["player"] == "Polite"
    club = guest.post("clubs", name="Ours", nickname="Rude").json()["id"]
    assert guest.get(f"clubs/{club}/members").json()["results"][0]["player"] == "Polite"
