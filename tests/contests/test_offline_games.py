"""An upload gives away no sealed deal, and its dates dodge no mark."""

import pytest

from contests.models import Contest
from tests.support.contests import begin, column
from tests.support.device import DeviceGame
from tests.support.rest import refusal


@pytest.fixture
def sealed(host):
    return Contest.objects.get(pk=host.post("contests", difficulty="easy").json()["id"])


@pytest.mark.parametrize("hours_ago", [1, -1000])
def test_a_game_uploaded_before_an_attempt_marks_it(sealed, new_account, finish, clock, hours_ago):
    player = new_account()
    DeviceGame(sealed.deal, hours_ago=hours_ago).upload(player)
    clock.shift(1)
    finish(player, sealed.pk)
    assert column(player, sealed.pk, "marked") == ["played"]


def test_a_late_upload_marks_an_attempt_once_the_seal_is_off(sealed, new_account, finish, clock):
    player = new_account()
    finish(player, sealed.pk)
    DeviceGame(sealed.deal).add("hint").upload(player)
    assert column(player, sealed.pk, "marked") == [None]
    clock.shift(3600 * 24 * 60)
    assert column(player, sealed.pk, "marked") == ["played"]


def test_a_sealed_deal_is_taken_like_any_other_and_gets_no_help(sealed, new_account):
    player, game = new_account(), DeviceGame(sealed.deal).add("hint").play("1a")
    begin(player, sealed.pk)
    answer = game.upload(player)
    assert (answer.status_code, "refused" in answer.json()) == (201, False)
    assert refusal(player.post(f"games/{game.id}/hint")) == (403, "no_assistance")


def test_an_attempt_takes_no_hint_and_does_not_confirm_its_number(sealed, new_account):
    player = new_account()
    game = DeviceGame(state=begin(player, sealed.pk)).play("1a").add("hint")
    for guess in sealed.deal, sealed.deal + 1:
        answer = game.upload(player, dealt={"deal": guess, "difficulty": "easy", "at": 0})
        assert refusal(answer) == (409, "id_taken")
    state = game.upload(player).json()
    assert (state["deal"], state["moves"], state["refused"]["reason"]) == (None, 1, "no_assistance")
