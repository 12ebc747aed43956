"""Solo games with two cells, one or none count as those with three and four do."""

import pytest
from django.core.management import call_command
from django.test import Client

from games.rules.deals import deal
from tests.support import fc_solve
from tests.support.device import DeviceGame
from tests.support.games import play_at_once

# Deal 164 is the first that can be won with no cells.
NUMBER = 164
each_count = pytest.mark.parametrize(
    ("cells", "key"), list(enumerate(["no-cells", "one-cell", "two-cells"]))
)


def page(path):
    return Client(headers={"Host": "localhost"}).get(path).text


@each_count
def test_a_win_is_scored_ranked_mapped_and_shared(new_account, clock, cells, key):
    player = new_account()
    game = player.post("games", deal=NUMBER, difficulty=key).json()["id"]
    clock.shift(100)
    moves = play_at_once(game, fc_solve.solution(NUMBER, cells)).moves
    score = 10_000 - moves - 200

    records = player.get("records").json()
    assert {name: each["best_score"] for name, each in records.items() if each["played"]} == {
        key: score
    }
    assert player.get(f"leaderboards/{key}").json()["you"]["score"] == score
    assert player.get("leaderboards/hard").json()["results"] == []
    assert player.get(f"maps/{key}", deal=NUMBER).json()["won"] == [NUMBER]
    assert f"{score:,}" in page(f"/leaderboards/{key}")
    assert f"deal #{NUMBER} · {key.replace('-', ' ').capitalize()}" in page(f"/games/{game}")
    assert player.get(f"games/{game}/review").status_code in (200, 202)

    exported = player.get(f"games/{game}/export.json").getvalue().decode()
    copy = player.post("imports", solution=exported).json()
    assert (copy["difficulty"], copy["status"], copy["score"]) == (key, "won", None)
    assert player.get("records").json() == records
    call_command("verify")


@each_count
def test_new_deal_can_be_won_and_a_hint_says_so(guest, cells, key):
    state = guest.post("games", difficulty=key).json()
    assert state["board"]["cells"] == [None] * cells
    assert fc_solve.is_winnable(deal(state["deal"], cells)) is not False
    assert guest.post(f"games/{state['id']}/hint").json()["verdict"] == "winning"


@each_count
def test_an_offline_win_joins_the_records(guest, cells, key):
    state = DeviceGame(NUMBER, key).win().upload(guest).json()
    assert (state["status"], len(state["board"]["cells"])) == ("won", cells)
    assert guest.get("records").json()[key]["won"] == 1


def test_a_restarted_import_stays_unranked(guest):
    imported = guest.post("imports", deal=NUMBER, cells=1, solution="1a").json()
    again = guest.post(f"games/{imported['id']}/restart").json()
    assert play_at_once(again["id"], fc_solve.solution(NUMBER, 1)).outcome == "won"
    assert guest.get("records").json()["one-cell"]["played"] == 0


@pytest.mark.parametrize(
    ("key", "words"), [("no-cells", "with no free cells"), ("one-cell", "with 1 free cell")]
)
def test_links_and_contests_count_the_cells_in_words(guest, key, words):
    assert f"{words}?" in page(f"/deal/{NUMBER}?difficulty={key}")
    contest = guest.post("contests", difficulty=key, deal=NUMBER).json()["id"]
    assert f"{words}," in page(f"/contests/{contest}")
    assert f'value="{key}" selected' in page(f"/contests/?difficulty={key}")
