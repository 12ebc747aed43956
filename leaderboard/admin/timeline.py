"""The moves of a win and their timing, which a moderator judges it by."""

from itertools import pairwise
from typing import Any

from games.domain.events import Event, Moved
from games.domain.evolve import fold
from games.play.help_log import note_help
from games.rules.rulebook import rulebook
from games.store.read import read_records
from leaderboard.models import Result


def timeline_of(win: Result, viewer_id: int) -> dict[str, Any]:
    """Describes a win, even a private one. Like any replay, it counts as help for the viewer."""
    records = read_records(win.pk)
    state = fold(records)
    if viewer_id != win.game.owner_id:
        note_help(viewer_id, state.dealt.layout)
    return {
        "moves_by_hand": state.moves_by_hand,
        "seconds_a_move": win.elapsed_ms / 1000 / max(state.moves_by_hand, 1),
        "timeline": [
            (record.seq, _described(record.event), (record.at - before.at) / 1000)
            for before, record in pairwise(records)
        ],
        "solution": {
            "rulebook": rulebook(),
            "layout": state.dealt.layout.as_json(),
            "line": [step.text for turn in state.line for step in turn.steps],
        },
    }


def _described(event: Event) -> str:
    if isinstance(event, Moved):
        return f"{event.move} (automatic)" if event.auto else event.move
    return type(event).__name__
