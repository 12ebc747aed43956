from games.domain.commands import Pause
from tests.support.games import StoredGame


def test_the_list_has_the_public_solo_games_that_are_being_played(
    clock, new_account, contest, guest, stranger
):
    StoredGame(1).play("1a")
    clock.shift(301)
    ahead, behind = StoredGame(1, player=new_account().user).play("6a 6b 6h"), StoredGame(2)
    behind.play("1a")
    StoredGame(3)
    StoredGame(4).play("1a").send(Pause)
    StoredGame(5).play("1a").abandon()
    StoredGame(6, player=new_account(private_games=True).user).play("1a")
    guest.play(guest.post(f"contests/{contest}/attempt").json(), ["1a"])
    guest.post("imports", deal=7, solution="1a")
    listed = stranger.get("live").json()["games"]
    assert [(game["id"], game["player"], game["cards_home"]) for game in listed] == [
        (ahead.id, ahead.player.username, 1),
        (behind.id, None, 0),
    ]
