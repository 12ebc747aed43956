"""Lays out a line chart of a player's latest wins, for `records/chart.html`."""

from collections.abc import Sequence
from dataclasses import dataclass

from frontend.records.wording import day, grouped
from leaderboard.models import Result

LEFT, RIGHT, TOP, BOTTOM = 70, 590, 16, 176


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    figure: str
    day: str
    win: Result
    is_best: bool


@dataclass(frozen=True)
class Chart:
    measure: str
    points: list[Point]
    ticks: dict[str, int]


def chart_of(wins: Sequence[Result], *, scored: bool) -> Chart:
    """Places the wins so that a better one is higher, whether by more points or fewer moves."""
    figures = [(win.score or 0) if scored else win.moves for win in wins]
    worst, best = (min(figures), max(figures)) if scored else (max(figures), min(figures))

    def height(figure: int) -> int:
        share = (figure - worst) / (best - worst) if best != worst else 0.5
        return round(BOTTOM - share * (BOTTOM - TOP))

    step = (RIGHT - LEFT) / len(wins)
    points = [
        Point(
            x=round(LEFT + step * (place + 0.5)),
            y=height(figure),
            figure=grouped(figure),
            day=day(win.finished_at),
            win=win,
            is_best=figure == best,
        )
        for place, (win, figure) in enumerate(zip(wins, figures, strict=True))
    ]
    ticks = {grouped(figure): height(figure) for figure in (worst, (worst + best) // 2, best)}
    return Chart("Score" if scored else "Moves", points, ticks)
