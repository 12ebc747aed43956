"""Triggers keep `leaderboard_tally` equal to a count of the standings, whatever changes them.

SQLite drops a table's triggers when Django remakes it, so a migration that alters
`leaderboard_standing` must create them again.
"""

from django.db import migrations

COUNT_IN = """
    INSERT INTO leaderboard_tally (board, band, best_of_all, best_of_clean, best_of_first)
    VALUES (NEW.board, NEW.key >> 32, CAST(NEW.best_of_all AS integer),
            CAST(NEW.best_of_clean AS integer), CAST(NEW.best_of_first AS integer))
    ON CONFLICT (board, band) DO UPDATE SET
      best_of_all = leaderboard_tally.best_of_all + excluded.best_of_all,
      best_of_clean = leaderboard_tally.best_of_clean + excluded.best_of_clean,
      best_of_first = leaderboard_tally.best_of_first + excluded.best_of_first;
"""
COUNT_OUT = """
    UPDATE leaderboard_tally SET
      best_of_all = best_of_all - CAST(OLD.best_of_all AS integer),
      best_of_clean = best_of_clean - CAST(OLD.best_of_clean AS integer),
      best_of_first = best_of_first - CAST(OLD.best_of_first AS integer)
    WHERE board = OLD.board AND band = OLD.key >> 32;
    DELETE FROM leaderboard_tally WHERE board = OLD.board AND band = OLD.key >> 32
      AND best_of_all + best_of_clean + best_of_first = 0;
"""

SQLITE = [
    f"CREATE TRIGGER tally_{event} AFTER {event} ON leaderboard_standing BEGIN {body} END"
    for event, body in [
        ("insert", COUNT_IN),
        ("delete", COUNT_OUT),
        ("update", COUNT_OUT + COUNT_IN),
    ]
]

POSTGRESQL = [
    f"""CREATE FUNCTION keep_tally() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
      IF TG_OP <> 'INSERT' THEN {COUNT_OUT} END IF;
      IF TG_OP <> 'DELETE' THEN {COUNT_IN} END IF;
      RETURN NULL;
    END $$""",
    """CREATE TRIGGER keep_tally AFTER INSERT OR UPDATE OR DELETE ON leaderboard_standing
    FOR EACH ROW EXECUTE FUNCTION keep_tally()""",
    # One writer at a time, since two that met the same bands in another order would deadlock.
    """CREATE FUNCTION take_turns() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN PERFORM pg_advisory_xact_lock(TG_RELID::bigint); RETURN NULL; END $$""",
    """CREATE TRIGGER take_turns BEFORE INSERT OR UPDATE OR DELETE ON leaderboard_standing
    EXECUTE FUNCTION take_turns()""",
]


def create_triggers(apps, schema_editor):
    for statement in {"sqlite": SQLITE, "postgresql": POSTGRESQL}[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0001_initial")]
    operations = [migrations.RunPython(create_triggers)]
