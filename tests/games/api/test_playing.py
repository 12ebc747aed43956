import json

import pytest
from django.core.management import call_command

from games.api import playing
from games.models import StoredEvent
from games.play import cached_game
from tests.support.bad_commands import BAD_COMMANDS
from tests.support.rest import Rest, refusal


@pytest.fixture
def state(guest):
    return guest.post("games", deal=1).json()


def test_a_move_is_answered_with_the_state_and_a_repeat_writes_nothing(guest, state):
    for _ in range(2):
        answer = guest.command(state, move="3a", id="k3f9").json()
        assert (answer["version"], answer["head"], answer["moves"]) == (2, "k3f9", 1)
        assert answer["board"]["cells"] == ["2H", None, None, None]


def test_an_illegal_or_stale_command_is_a_409(guest, state):
    assert refusal(guest.command(state, move="1h")) == (409, "not_next_home")
    assert refusal(guest.command(state, move="1a", after="unseen")) == (409, "stale")


@pytest.mark.parametrize(("body", "reason"), BAD_COMMANDS.values(), ids=BAD_COMMANDS)
def test_a_malformed_command_is_refused_and_writes_nothing(guest, state, body, reason):
    response = guest.post(f"games/{state['id']}/commands", body)
    assert refusal(response) == (413 if reason == "too_large" else 400, reason)
    assert StoredEvent.objects.count() == 1


def test_anyone_may_read_a_game_but_only_its_owner_may_command(guest, state):
    assert Rest().get(f"games/{state['id']}").json()["yours"] is False
    assert guest.get(f"games/{state['id']}").json()["yours"] is True
    assert refusal(Rest.guest().command(state, move="1a")) == (403, "not_your_game")
    assert refusal(Rest().command(state, move="1a")) == (401, "not_authenticated")
    assert refusal(Rest("fc_made_up").command(state, move="1a")) == (401, "bad_token")
    assert StoredEvent.objects.count() == 1


@pytest.mark.parametrize("path", ["games/none", "games/none/events", "games/", "games/%00", "x"])
def test_what_does_not_exist_is_a_404_in_the_usual_shape(guest, path):
    assert refusal(guest.get(path)) == (404, "not_found")


def test_events_come_in_pages(guest, state, monkeypatch):
    monkeypatch.setattr(playing, "EVENTS_A_PAGE", 2)
    guest.command(guest.play(state, ["1a", "2b"]), "undo")
    first = guest.get(f"games/{state['id']}/events").json()
    second = guest.client.get(first["next"]).json()
    events = first["results"] + second["results"]
    assert [event["type"] for event in events] == ["dealt", "moved", "moved", "undone"]
    assert (events[0]["layout"], events[1]["move"], second["next"]) == (state["board"], "1a", None)
    assert refusal(guest.get(f"games/{state['id']}/events", after="x")) == (400, "bad_request")


def test_the_schema_describes_the_api_without_a_warning(guest, tmp_path):
    file = tmp_path / "schema.json"
    call_command("spectacular", "--validate", "--fail-on-warn", format="openapi-json", file=file)
    schema = guest.get("schema").json()
    assert schema == json.loads(file.read_text())
    assert "MakeMove" in schema["components"]["schemas"]
    assert "post" in schema["paths"]["/api/v1/games/{game_id}/commands"]


def test_a_game_at_its_limit_of_events_can_only_be_left(guest, state, settings, monkeypatch):
    monkeypatch.setattr(cached_game, "MOST_EVENTS", 3)
    settings.RATE_LIMITS_ON = True
    state = guest.play(state, ["1a", "2b"])
    assert refusal(guest.command(state, move="3c")) == (409, "game_too_long")
    assert guest.post(f"games/{state['id']}/restart").status_code == 201
