"""The worker's step that ends the open game of a climb that signing in has cut short."""

from contests.ending import end_attempt
from contests.models import Rung
from games.play.worker_loop import run_for_worker


def end_one() -> bool:
    waiting = Rung.objects.filter(to_be_ended=True)
    for game_id in waiting.values_list("game", flat=True)[:1]:
        run_for_worker(end_attempt(game_id, why="merged"))
        waiting.filter(game=game_id).update(to_be_ended=False)
        return True
    return False
