from hypothesis import strategies as st

from games.domain.commands import MakeMove, Pause, Redo, Resume, Undo
from games.rules.moves import legal_steps

# Each choice is a kind of command and a number that picks its details from the position.
choices = st.lists(
    st.tuples(
        st.sampled_from([*["legal"] * 6, "any", Undo, Undo, Redo, Pause, Resume]),
        st.integers(0, 10**6),
    ),
    min_size=20,
    max_size=80,
)


def pick(state, choice):
    """The command's class and fields. Some are illegal."""
    kind, number = choice
    if kind not in ("legal", "any"):
        return kind, {}
    moves = [step.text for step in legal_steps(state.board)] if kind == "legal" else []
    moves = moves or [source + target for source in "12345678abcdh" for target in "12345678abcdh"]
    return MakeMove, {"move": moves[number // 2 % len(moves)], "auto": bool(number % 2)}
