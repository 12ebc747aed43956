import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.models import GameSummary, StoredEvent
from games.store import audit
from leaderboard.models import BestWin, Result
from tests.support.games import StoredGame
from tests.support.results import add_result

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


def test_several_processes_find_and_mend_the_same(monkeypatch, capsys):
    monkeypatch.setattr(audit, "GAMES_A_BATCH", 2)
    games = [StoredGame().play("1a") for _ in range(5)]
    player = User.objects.create(username="player1")
    add_result(player)  # it has no events
    BestWin.objects.update(grade=0)
    before = derived()
    GameSummary.objects.filter(pk__in=[game.id for game in games]).update(deal=99)

    def report_of(command):
        with pytest.raises(CommandError, match=r"Games: 6\. Broken streams: 1\. .*: [67]\.") as end:
            call_command(command)
        return str(end.value), capsys.readouterr().err

    alone = report_of("verify")
    assert f"Player {player.pk} differs" in alone[1]
    monkeypatch.setattr("games.management.auditing.FEW_ROWS", 0)
    monkeypatch.setattr("games.management.cores.cpu_count", lambda: 2)
    assert report_of("verify") == alone
    report_of("rebuild")
    assert derived() == before
    assert not BestWin.objects.filter(grade=0).exists()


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
