"""Lays out the chart of a player's skill, for `puzzles/profile.html`."""

from dataclasses import dataclass
from math import ceil, floor

from frontend.records.chart import BOTTOM, LEFT, RIGHT, TOP
from training.models import PuzzleOutcome
from training.puzzles.skills import Skill, counted_outcomes, skill_of

PUZZLES_CHARTED = 100
# The scale begins and ends at a multiple of this.
ROUND_TO = 100


@dataclass(frozen=True)
class SkillChart:
    """`points` has the skill before the first of `outcomes`, and then the skill after each."""

    now: Skill
    outcomes: list[PuzzleOutcome]
    points: list[tuple[int, int]]
    ticks: dict[int, int]


def skill_chart(player_id: int) -> SkillChart | None:
    outcomes = list(counted_outcomes(player_id).reverse()[:PUZZLES_CHARTED])[::-1]
    if not outcomes:
        return None
    skills = [outcomes[0].skill_before, *(each.skill for each in outcomes)]
    lowest = floor(min(skills) / ROUND_TO) * ROUND_TO
    highest = max(ceil(max(skills) / ROUND_TO) * ROUND_TO, lowest + ROUND_TO)

    def height(skill: float) -> int:
        return round(BOTTOM - (skill - lowest) / (highest - lowest) * (BOTTOM - TOP))

    step = (RIGHT - LEFT) / len(outcomes)
    points = [(round(LEFT + step * place), height(skill)) for place, skill in enumerate(skills)]
    ticks = {skill: height(skill) for skill in (lowest, (lowest + highest) // 2, highest)}
    return SkillChart(skill_of(player_id), outcomes, points, ticks)
