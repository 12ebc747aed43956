"""`createsuperuser` fails whenever it makes nobody."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

pytestmark = pytest.mark.django_db


def test_a_database_that_is_not_set_up_is_named_before_any_question(capsys):
    MigrationRecorder.Migration.objects.all().delete()
    with pytest.raises(CommandError, match="`freecell setup`"):
        call_command("createsuperuser")
    assert capsys.readouterr().out == ""


def test_without_a_terminal_it_says_what_a_script_needs():
    with pytest.raises(CommandError, match="--noinput"):
        call_command("createsuperuser", stdin=io.StringIO())
