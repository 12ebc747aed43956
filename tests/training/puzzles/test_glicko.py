import pytest

from games.domain.judging import Estimate
from training.puzzles.glicko import NEW_PLAYER, after_try, puzzle_at, updated


def test_it_reproduces_the_worked_example_in_glickmans_description():
    opponents = [Estimate(1400, 30, 0.06), Estimate(1550, 100, 0.06), Estimate(1700, 300, 0.06)]
    new = updated(
        Estimate(1500, 200, 0.06), list(zip(opponents, [True, False, False], strict=True))
    )
    # The description rounds at each step, which moves its last digits by one.
    assert new.value == pytest.approx(1464.06, abs=0.011)
    assert new.deviation == pytest.approx(151.52, abs=0.011)
    assert new.volatility == pytest.approx(0.05999, abs=0.000011)


@pytest.mark.parametrize("won", [True, False])
def test_a_run_of_one_result_moves_a_skill_one_way_and_never_breaks_the_sums(won):
    skill = NEW_PLAYER
    for _ in range(3000):
        before, skill = skill, after_try(skill, puzzle_at(1500), won=won)
        assert skill.value >= before.value if won else skill.value <= before.value
        assert 0 < skill.deviation <= NEW_PLAYER.deviation
