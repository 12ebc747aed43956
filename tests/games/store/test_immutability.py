import pytest
from django.db import IntegrityError, connection

from games.models import Game, GameSummary, StoredEvent
from tests.support.games import StoredGame

pytestmark = pytest.mark.usefixtures("store")

COLUMNS = "game_id, seq, type, payload_version, payload, at"


def rows():
    return list(StoredEvent.objects.order_by("pk").values_list())


def tampering():
    yield "UPDATE games_event SET at = 0"
    yield "DELETE FROM games_event WHERE seq = 3"
    yield "DELETE FROM games_event"
    yield f"INSERT INTO games_event ({COLUMNS}) SELECT {COLUMNS} FROM games_event WHERE seq = 2"
    if connection.vendor == "sqlite":
        yield f"REPLACE INTO games_event ({COLUMNS}) SELECT {COLUMNS} FROM games_event"
    else:
        yield "TRUNCATE games_event"


@pytest.mark.parametrize("statement", list(tampering()))
def test_the_database_refuses_to_change_a_stream(statement):
    StoredGame().play("1a 2b")
    before = rows()
    with pytest.raises(IntegrityError), connection.cursor() as cursor:
        cursor.execute(statement)
    assert rows() == before


def test_deleting_a_player_purges_their_streams_whole_and_nobody_elses():
    gone, kept = StoredGame().play("1a").abandon(), StoredGame().play("1a")
    gone.player.delete()
    assert [row.game_id for row in StoredEvent.objects.all()] == [kept.id] * 2
    assert Game.objects.get().id == GameSummary.objects.get().game_id == kept.id
