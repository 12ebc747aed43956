import httpx


def test_serve_prints_its_url_and_is_healthy(server):
    assert f"{server.url}/" in server.log()
    assert httpx.get(f"{server.url}/healthz").status_code == 200


def test_the_secret_key_is_generated_and_private(server):
    assert (server.data_dir / "secret_key").stat().st_mode & 0o077 == 0


def test_a_port_in_use_is_a_clear_error(server):
    second = server.manage("serve", "--port", str(server.port))
    assert second.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{server.port}" in second.stderr


def test_an_unknown_host_name_is_told_what_to_set(server):
    response = httpx.get(f"{server.url}/healthz", headers={"Host": "cards.example"})
    assert response.status_code == 400
    assert "FREECELL_ALLOWED_HOSTS" in response.text
