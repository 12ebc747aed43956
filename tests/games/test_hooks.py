import inspect

import pytest

from games import hooks

ANSWERS = [
    (hooks.Secrecy, hooks.secrecy()),
    (hooks.Seals, hooks.seals()),
    (hooks.RatedDeals, hooks.rated_deals()),
    (hooks.Skills, hooks.skills()),
    *((hooks.PlayerRows, module) for module in hooks.player_rows()),
]


@pytest.mark.parametrize(("questions", "module"), ANSWERS, ids=lambda each: each.__name__)
def test_each_module_in_the_settings_answers_all_of_its_questions(questions, module):
    asked = {name: each for name, each in vars(questions).items() if not name.startswith("_")}
    assert asked
    for name, question in asked.items():
        _, *parameters = inspect.signature(question).parameters.values()
        assert list(inspect.signature(getattr(module, name)).parameters.values()) == parameters
