"""The database itself keeps events unchanged, and streams whole.

An event can be deleted only once its game is gone, and deleting a game deletes its events.
SQLite drops a table's triggers when Django remakes it, so a migration that alters `games_game`
or `games_event` must create them again.
"""

from django.db import migrations

SQLITE = [
    """CREATE TRIGGER event_is_immutable BEFORE UPDATE ON games_event
    BEGIN SELECT RAISE(ABORT, 'events are immutable'); END""",
    # INSERT OR REPLACE would delete a row without firing the delete trigger.
    """CREATE TRIGGER event_is_not_replaced BEFORE INSERT ON games_event
    WHEN EXISTS (SELECT 1 FROM games_event WHERE id = NEW.id)
      OR EXISTS (SELECT 1 FROM games_event WHERE game_id = NEW.game_id AND seq = NEW.seq)
      OR EXISTS (SELECT 1 FROM games_event
                 WHERE game_id = NEW.game_id AND command_id = NEW.command_id)
    BEGIN SELECT RAISE(ABORT, 'events are immutable'); END""",
    """CREATE TRIGGER stream_stays_whole BEFORE DELETE ON games_event
    WHEN EXISTS (SELECT 1 FROM games_game WHERE id = OLD.game_id)
    BEGIN SELECT RAISE(ABORT, 'events are immutable: purge the whole game'); END""",
    """CREATE TRIGGER game_takes_its_stream AFTER DELETE ON games_game
    BEGIN DELETE FROM games_event WHERE game_id = OLD.id; END""",
]

POSTGRESQL = [
    """CREATE FUNCTION guard_events() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF TG_OP = 'DELETE' THEN
        IF NOT EXISTS (SELECT FROM games_game WHERE id = OLD.game_id) THEN RETURN OLD; END IF;
      ELSIF TG_OP = 'TRUNCATE' THEN
        IF NOT EXISTS (SELECT FROM games_game) THEN RETURN NULL; END IF;
      END IF;
      RAISE integrity_constraint_violation USING MESSAGE = 'events are immutable';
    END $$""",
    """CREATE TRIGGER event_is_immutable BEFORE UPDATE OR DELETE ON games_event
    FOR EACH ROW EXECUTE FUNCTION guard_events()""",
    """CREATE TRIGGER streams_stay_whole AFTER TRUNCATE ON games_event
    EXECUTE FUNCTION guard_events()""",
    """CREATE FUNCTION purge_stream() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN DELETE FROM games_event WHERE game_id = OLD.id; RETURN NULL; END $$""",
    """CREATE TRIGGER game_takes_its_stream AFTER DELETE ON games_game
    FOR EACH ROW EXECUTE FUNCTION purge_stream()""",
]


def create_triggers(apps, schema_editor):
    for statement in {"sqlite": SQLITE, "postgresql": POSTGRESQL}[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(create_triggers)]
