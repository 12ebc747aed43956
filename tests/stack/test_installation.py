"""The package, installed as a user would, far from the checkout."""

import re
import shutil
import subprocess
import sys
from urllib.parse import urljoin
from zipfile import ZipFile

import httpx
import pytest

from tests.support.client import Player, command
from tests.support.programs import require
from tests.support.server import ROOT, Server

UV = sys.executable, "-m", "uv", "--quiet"


def run(*arguments, cwd=None):
    done = subprocess.run(arguments, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that whatever git ignores is missing here too."""
    git, folder = require("git"), tmp_path_factory.mktemp("repository")
    for name in run(git, "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    run(git, "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m.", cwd=folder)
    return folder


def fetch_with_all_it_loads(url):
    found, unseen = {}, {url}
    with httpx.Client() as http:
        while unseen:
            url = unseen.pop()
            found[url] = http.get(url).raise_for_status().text
            links = re.findall(
                r"[\"'(]((?:/static/|\.\.?/|courts/)[^\"'()]+\.\w+)[\"')]", found[url]
            )
            hashed = [link for link in links if re.search(r"\.[0-9a-f]{12}\.", link)]
            unseen |= {urljoin(url, link) for link in hashed} - found.keys()
    return found


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(*UV, "build", "--wheel", "--out-dir", folder, repository)
    [built] = folder.glob("*.whl")
    return built


def test_an_install_from_git_has_the_same_files_as_the_wheel(repository, wheel, tmp_path):
    options = "--python", sys.executable, "--no-deps", "--target", tmp_path
    run(*UV, "pip", "install", *options, f"git+file://{repository}")
    with ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if not name.endswith(".dist-info/RECORD")]
        assert "freecell_site/settings.py" in names
        assert [n for n in names if (tmp_path / n).read_bytes() != archive.read(n)] == []


def test_an_installed_copy_serves_a_playable_board_with_its_cards(wheel, tmp_path):
    run(*UV, "venv", "--python", sys.executable, tmp_path / "env")
    pinned = ["--constraints", ROOT / "requirements.txt"]
    run(*UV, "pip", "install", "--python", tmp_path / "env", *pinned, wheel)

    with Server(tmp_path / "data", script=[tmp_path / "env/bin/freecell"], PYTHONPATH="") as server:
        files = fetch_with_all_it_loads(f"{server.url}/deal/617")
        assert len([url for url in files if "/courts/" in url]) == 12
        assert any("class BoardView" in text for text in files.values())
        player = Player(server)
        assert player.send(player.new_game(617), command("move", move="1a")).json()["moves"] == 1
