from games.store.read import games_past
from tests.support.client import chain


def test_only_games_with_later_events_are_past_their_known_version(guest):
    games = [guest.post("games", {"deal": 1}).json()["id"] for _ in range(2)]
    for command in chain(["1a", "1b"]):
        guest.post(f"games/{games[0]}/commands", command)
    assert games_past({games[0]: 1, games[1]: 1, "deleted": 1}) == {games[0]: 3}
    assert games_past({games[0]: 3}) == {}
