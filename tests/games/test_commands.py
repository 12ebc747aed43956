import pytest
from django.core.management import CommandError, call_command


def test_deal_prints_a_column_a_line(capsys):
    call_command("deal", "#1")
    lines = capsys.readouterr().out.splitlines()
    assert (len(lines), lines[0]) == (8, "JD KD 2S 4C 3S 6D 6S")
    call_command("deal", "-1")
    assert capsys.readouterr().out.startswith("AC 3C 5C")


def test_deal_refuses_a_number_out_of_range():
    with pytest.raises(CommandError, match="1 to 8,589,934,591"):
        call_command("deal", "0")


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "--check", "--dry-run")
    assert "No changes" in capsys.readouterr().out
