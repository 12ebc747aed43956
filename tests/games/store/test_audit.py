import pytest
from django.core.management import CommandError, call_command

from games.models import GameSummary, StoredEvent
from games.store import audit
from leaderboard.models import Result
from tests.support.games import StoredGame

pytestmark = pytest.mark.usefixtures("store")


def derived():
    return [list(model.objects.order_by("pk").values()) for model in (GameSummary, Result)]


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: Result.objects.update(moves=0),
        lambda _: Result.objects.all().delete(),
        lambda _: GameSummary.objects.all().delete(),
        lambda game: Result.objects.create(**Result.objects.values()[0] | {"game_id": game.id}),
    ],
    ids=["changed", "missing result", "missing summary", "invented"],
)
def test_verify_finds_a_wrong_derived_row_and_rebuild_mends_it(damage, monkeypatch):
    monkeypatch.setattr(audit, "GAMES_A_BATCH", 2)
    StoredGame().play("1a").abandon()
    StoredGame().abandon()
    still_open = StoredGame().play("1a")
    call_command("verify")
    before = derived()
    damage(still_open)
    with pytest.raises(CommandError, match=r"Derived rows wrong: [13]"):
        call_command("verify")
    call_command("rebuild")
    assert derived() == before
    call_command("verify")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"seq": 3}, "before number 3 is missing"),
        ({"payload": "{"}, "cannot be read"),
        ({"payload_version": 99}, "newer release"),
        ({"payload": '{"type":"undone"}'}, "cannot follow"),
        ({"payload": '{"type":"won"}'}, "outcome disagree"),
        ({"payload": '{"type":"moved","move":"ah","cards":1}'}, "not there"),
        ({"payload": '{"type":"moved","move":"1a","cards":2}'}, "52 distinct"),
    ],
)
@pytest.mark.parametrize("command", ["verify", "rebuild"])
def test_a_broken_stream_is_named_with_its_cause(command, fields, cause, capsys):
    game = StoredGame()
    row = {
        "seq": 2,
        "type": "paused",
        "payload_version": 1,
        "payload": '{"type":"paused"}',
        "at": 0,
    }
    StoredEvent.objects.create(game_id=game.id, **row | fields)
    with pytest.raises(CommandError, match="Broken streams: 1"):
        call_command(command)
    report = capsys.readouterr().err
    assert game.id in report
    assert cause in report
