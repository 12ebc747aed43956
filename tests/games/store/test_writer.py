import asyncio
from contextlib import suppress

import pytest
from asgiref.sync import async_to_sync
from django.db import IntegrityError
from hypothesis import given, settings

from games.domain.commands import MakeMove, Pause, Resume, Undo
from games.domain.decide import decide
from games.domain.evolve import fold
from games.models import Game, StoredEvent
from games.play.game_cache import GameCache
from games.rules.errors import Refusal
from games.store.append import Change
from games.store.read import read_records
from games.store.writer import Writer
from games.wire.states import full_game_state
from leaderboard.models import Result
from leaderboard.projectors import Results
from tests.support.games import StoredGame
from tests.support.random_commands import choices, pick

pytestmark = pytest.mark.usefixtures("store")


def change(game, move):
    records = decide(game.state, game.command(MakeMove, move=move), 0)
    return Change(game.id, records, fold(records, game.state))


@async_to_sync
async def write_together(changes):
    commits = []
    writer = Writer(commits.append)
    outcomes = await asyncio.gather(*map(writer.write, changes), return_exceptions=True)
    return outcomes, commits


def test_waiting_commands_share_one_commit():
    changes = [change(StoredGame(), "1a") for _ in range(20)]
    assert write_together(changes) == ([None] * 20, [changes])
    assert StoredEvent.objects.filter(type="moved").count() == 20


def test_one_games_conflict_or_purge_does_not_fail_the_others():
    games = [StoredGame() for _ in range(9)]
    changes = [change(game, "1a") for game in games]
    games[2].play("2a")
    Game.objects.filter(pk=games[7].id).delete()
    outcomes, _ = write_together(changes)
    assert [i for i, outcome in enumerate(outcomes) if outcome] == [2, 7]
    assert all(isinstance(outcomes[i], IntegrityError) for i in (2, 7))
    assert StoredEvent.objects.filter(type="moved", payload__contains='"1a"').count() == 7


def test_a_result_and_its_last_event_commit_together(monkeypatch):
    game = StoredGame().play("1a")
    monkeypatch.setattr(Results, "row", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.abandon()
    assert (len(read_records(game.id)), Result.objects.count()) == (2, 0)


def test_a_process_that_is_behind_catches_up_before_it_answers():
    game = StoredGame()
    player = game.player.pk

    @async_to_sync
    async def play_on_two_processes():
        here, there = [await GameCache().current(game.id) for _ in range(2)]
        first = MakeMove(id="first", move="1a")
        await here.submit(player, first)
        with pytest.raises(Refusal, match="moved on"):
            await there.submit(player, MakeMove(id="rival", move="2a"))
        await there.submit(player, Undo(id="undo", after="first"))
        await here.submit(player, MakeMove(id="next", after="undo", move="3a"))
        assert (await there.submit(player, first)).version == 4
        await there.submit(player, Pause(id="pause"))
        assert (await here.submit(player, Resume(id="resume"))).version == 6

    play_on_two_processes()
    commands = [record.command_id for record in read_records(game.id)]
    assert commands == [None, "first", "undo", "next", "pause", "resume"]


@pytest.mark.parametrize("command_id", ["'); DROP TABLE x; --", '%s "\\ é🂡', "null", "12"])
def test_a_command_id_is_stored_as_text(command_id):
    game = StoredGame()
    records = decide(game.state, MakeMove(id=command_id, move="1a"), 0)
    write_together([Change(game.id, records, fold(records, game.state))])
    assert read_records(game.id, after=1) == records


@settings(max_examples=25)
@given(choices)
def test_folding_the_stored_events_equals_the_live_state(chosen):
    game = StoredGame(617)

    @async_to_sync
    async def play():
        live = await GameCache().current(game.id)
        for choice in [*chosen, (Pause, 0)]:
            kind, fields = pick(live.state, choice)
            with suppress(Refusal):
                game.state = await live.submit(game.player.pk, game.command(kind, **fields))

    play()
    stored = fold(read_records(game.id))
    assert stored.clock == game.state.clock
    assert full_game_state("", stored, yours=True) == full_game_state("", game.state, yours=True)
