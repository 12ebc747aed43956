import pytest
from django.core.management import CommandError, call_command
from django.db import connection, models

from games.models import Game
from games.store.triggers import audit_triggers
from leaderboard.models import BestWin
from tests.support.games import StoredGame
from tests.support.results import account


@pytest.mark.parametrize("model", [Game, BestWin])
def test_a_migration_that_adds_a_field_keeps_every_trigger(store, model):
    StoredGame(player=account()).win()
    field = models.IntegerField(default=0)
    field.set_attributes_from_name("added")
    with connection.schema_editor() as editor:
        editor.add_field(model, field)
    try:
        assert audit_triggers(repair=False) == []
    finally:
        with connection.schema_editor() as editor:
            editor.remove_field(model, field)
    StoredGame(2, player=account("player2")).win()
    call_command("verify")


def test_verify_names_a_missing_trigger_and_rebuild_makes_it_again(store, capsys):
    table = " ON games_game" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TRIGGER game_takes_its_stream{table}")
    with pytest.raises(CommandError):
        call_command("verify")
    assert "The trigger game_takes_its_stream is missing." in capsys.readouterr().err
    call_command("rebuild")
    call_command("verify")
