import pytest


@pytest.fixture
def club(host):
    """The REST path of a club that `host` organises."""
    return f"clubs/{host.post('clubs', name='Tuesday Club').json()['id']}"


@pytest.fixture
def invite(host, club, new_account):
    """Adds a player to the club, by default a new account. It gets its `member` path."""

    def add(player=None, **fields):
        player, invitation = player or new_account(), host.get(club).json()["invitation"]
        joined = player.post(f"{club}/members", invitation=invitation, **fields)
        assert joined.status_code == 201
        player.member = f"{club}/members/{joined.json()['you']['id']}"
        return player

    return add
