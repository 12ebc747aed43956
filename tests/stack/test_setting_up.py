"""A mistake of set-up gets one sentence, with its cause and its mend, and no secret."""

import os
import subprocess
import tempfile
from pathlib import Path

import httpx
import psycopg
import pytest
from websockets import InvalidStatus

from freecell_site.operations import environment
from tests.support.client import Player, Socket, chain
from tests.support.processes import free_port, is_listening, stop, wait_until
from tests.support.programs import require
from tests.support.server import Server


def complaint(server):
    done = server.manage("serve", "--port", "0")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("name", "url", "advice"),
    [
        ("DATABASE_URL", "postgres://user:hunter/two@localhost/name", "write / as %2F"),
        ("EMAIL_URL", "smtp+tls://user:12/hunter@localhost:587", "write / as %2F"),
        ("REDIS_URL", "redis://:hunter#two@localhost", "# as %23"),
        ("DATABASE_URL", "mysql://user:hunter@localhost/name", "must look like postgres://"),
        ("DATABASE_URL", "postgres://user:hunter@127.0.0.1:{}/name", "Connection refused"),
    ],
)
def test_a_bad_url_is_named_without_its_password(tmp_path, name, url, advice):
    line = complaint(Server(tmp_path, **{name: url.format(free_port())}))
    assert (name in line, advice in line, "hunter" in line) == (True, True, False)


def test_a_corrupt_database_is_named(tmp_path):
    (tmp_path / "freecell.db").write_bytes(b"not a database" * 1000)
    assert "freecell restore" in complaint(Server(tmp_path))


def test_a_damaged_secret_key_is_named(tmp_path):
    (tmp_path / "secret_key").write_bytes(b"\x9e\xff" * 30)
    assert "secret_key is damaged" in complaint(Server(tmp_path))


def test_a_data_directory_that_cannot_be_written_to_is_named(tmp_path):
    (tmp_path / "file").touch()
    line = complaint(Server(tmp_path, FREECELL_DATA_DIR=str(tmp_path / "file" / "data")))
    assert line.startswith("Cannot use the data directory")
    assert "FREECELL_DATA_DIR" in line


def test_sessions_and_mail_are_private_in_a_data_directory_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    server = Server(tmp_path, FREECELL_PUBLIC_URL="http://cards.example")
    server.manage("createcachetable").check_returncode()
    for name in "freecell.db", "mail", "secret_key":
        assert (tmp_path / name).stat().st_mode & 0o077 == 0, name


def test_a_secret_key_is_used_as_given(tmp_path):
    server = Server(tmp_path, FREECELL_SECRET_KEY="$begins-with-a-dollar")
    script = "from django.conf import settings; print(settings.SECRET_KEY)"
    assert server.manage("shell", "-v0", "-c", script).stdout.strip() == "$begins-with-a-dollar"


@pytest.mark.parametrize(
    ("url", "port", "way"),
    [
        ("smtps://mail.example", 465, "EMAIL_USE_SSL"),
        ("smtps://mail.example:465", 465, "EMAIL_USE_SSL"),
        ("smtp+tls://mail.example:465", 465, "EMAIL_USE_SSL"),
        ("smtps://mail.example:587", 587, "EMAIL_USE_TLS"),
    ],
)
def test_port_465_speaks_tls_from_the_start(monkeypatch, url, port, way):
    monkeypatch.setenv("EMAIL_URL", url)
    found = environment.mail("EMAIL_URL")
    assert [name for name in found if name.startswith("EMAIL_USE") and found[name]] == [way]
    assert found["EMAIL_PORT"] == port


def test_the_public_origin_is_let_in_whatever_the_host_and_refusals_are_logged(start_server):
    server = start_server(FREECELL_PUBLIC_URL="http://cards.example:8080")
    path = f"/ws/games/{Player(server).new_game()}"
    with Socket(server, path, origin="http://cards.example:8080") as socket:
        assert socket.first["type"] == "state"
    with pytest.raises(InvalidStatus, match="403"):
        Socket(server, path, origin="http://cards.example:9090")
    assert httpx.get(server.url + path).status_code == 426
    assert "cards.example:9090" in server.log()
    assert "must pass on the Upgrade" in server.log()


@pytest.fixture
def pooler(postgres):
    """The URL, through PgBouncer, of a database whose own default is not to wait for the disk."""
    direct, port = postgres.new_database(), free_port()
    name = direct.rpartition("/")[2]
    with psycopg.connect(direct, autocommit=True) as connection:
        connection.execute(f"ALTER DATABASE {name} SET synchronous_commit = off")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        Path(folder, "users").write_text('"freecell" ""')
        Path(folder, "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {folder}/users\npool_mode = transaction\n"
            # No connection then keeps anything that was set on it.
            "server_reset_query_always = 1\n"
        )
        user = "nobody" if os.geteuid() == 0 else None
        process = subprocess.Popen([require("pgbouncer"), "-q", f"{folder}/ini"], user=user)
        try:
            wait_until(lambda: is_listening(port), "PgBouncer")
            yield f"postgres://freecell@127.0.0.1:{port}/{name}"
        finally:
            process.kill()
            process.wait()


def test_moves_through_pgbouncer_are_committed_synchronously(start_server, pooler):
    player = Player(start_server(DATABASE_URL=pooler))
    with psycopg.connect(pooler, autocommit=True) as connection:
        connection.execute(
            """CREATE TABLE seen (setting text);
            CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
              INSERT INTO seen VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$;
            CREATE TRIGGER note AFTER INSERT ON games_event EXECUTE FUNCTION note()"""
        )
        assert player.send(player.new_game(), *chain(["1a"])).json()["moves"] == 1
        assert connection.execute("SELECT setting FROM seen").fetchall() == [("on",)] * 2
        assert connection.execute("SHOW synchronous_commit").fetchone() == ("off",)


def test_a_server_that_has_used_its_other_processes_stops_quietly(start_server):
    server = start_server(FREECELL_RATE_LIMITS="on")
    player = Player(server)
    game = player.new_game()
    player.http.post(f"games/{game}/hint", timeout=120).raise_for_status()
    player.http.get(f"games/{game}/review").raise_for_status()
    stop(server.process)
    assert "Traceback" not in server.log()
