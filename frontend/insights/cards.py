"""Words a player's insights as cards: sentences first, then bars, then where to practise."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from training.insights.batches import LOSSES_A_BATCH
from training.insights.report import Economy, Insights, Losing, Tally, Winning
from training.insights.trends import Trend
from training.puzzles.puzzle import THEMES

# A theme is called the commonest only if it leads, with at least this many fatal moves.
FEWEST_FOR_A_THEME = 3
THEMES_SHOWN = 4
BETTER = {("wins", "up"): "you win more often", ("moves", "down"): "your wins are shorter"}
WORSE = {("wins", "down"): "you win less often", ("moves", "up"): "your wins are longer"}
WHEN = {"opening": "in the first ten moves", "middle": "at moves 11 to 25", "late": "after move 25"}


@dataclass(frozen=True)
class Bar:
    label: str
    percent: int
    figure: str
    url: str = ""


@dataclass(frozen=True)
class Card:
    title: str
    sentences: list[str]
    charts: dict[str, list[Bar]] = field(default_factory=dict)  # by caption
    links: dict[str, str] = field(default_factory=dict)  # labels, by address


def headline(insights: Insights) -> str:
    """Answers "Am I getting better?"."""
    wins, moves = insights.winning.trend, insights.economy and insights.economy.trend
    if not (wins or moves):
        return "It is too early to say if you are getting better. That takes 30 deals or more."
    changes = {("wins", wins and wins.direction), ("moves", moves and moves.direction)}
    better = [words for change, words in BETTER.items() if change in changes]
    worse = [words for change, words in WORSE.items() if change in changes]
    if better and worse:
        return f"Lately {better[0]}, but {worse[0]}."
    if better:
        return f"You are getting better: {' and '.join(better)}."
    if worse:
        return f"Lately {' and '.join(worse)}."
    return "Your recent games show no clear change from your earlier ones."


def cards(insights: Insights) -> list[Card]:
    losing = insights.losing
    every = _winning(insights.winning), _economy(insights.economy), _losing(losing), _errors(losing)
    return [card for card in every if card]


def _winning(winning: Winning) -> Card:
    deals = "deal" if winning.played == 1 else "deals"
    tally = f"{winning.won} of {winning.played} {deals}"
    sentences = [f"You won {tally} on the first try, with no hint."]
    if trend := winning.trend:
        sentences.append(_change("On similar deals you won", trend, "{:.0%}"))
    bars = [
        Bar(each.label, _percent(each.won, each.played), f"{each.won} of {each.played}")
        for each in winning.groups
    ]
    return Card("Winning", sentences, {"Wins by kind of deal": bars}, {"/puzzles": "Solve puzzles"})


def _economy(economy: Economy | None) -> Card | None:
    if not economy:
        return None
    over = round(economy.over_par)
    gap = f"{abs(over)} move{'s' * (abs(over) != 1)} {'over' if over > 0 else 'under'} par"
    sentences = [f"Your {economy.wins} wins were on average {gap if over else 'level with par'}."]
    if economy.trend:
        sentences.append(_change("On similar deals that was", economy.trend, "{:+.0f}"))
    bars, first = [], 1
    longest = max(each.over_par for each in economy.stretches)
    for each in economy.stretches:
        label = f"Wins {first} to {first + each.wins - 1}"
        bars.append(Bar(label, _percent(each.over_par, longest), f"{each.over_par:+.0f}"))
        first += each.wins
    charts = {"Moves over par, oldest first": bars} if len(bars) > 1 else {}
    return Card("Moves over par", sentences, charts, _practise("dig-out"))


def _losing(losing: Losing) -> Card | None:
    if not (losing.counted or losing.uncounted):
        return None
    title, links = "How you lose", {"/puzzles?own=1": "Puzzles from your games"}
    if not losing.counted:
        why = (
            f"This appears once you have lost {LOSSES_A_BATCH} different deals. "
            "Until then, each game\N{RIGHT SINGLE QUOTATION MARK}s review shows how it was lost."
        )
        return Card(title, [why], links=links)
    counts = {each.key: each.count for each in losing.endings}
    sentences = [f"Of {losing.counted} losses, {counts.get('mistake') or 'none'} had a fatal move."]
    if gave_up := counts.get("gave_up"):
        sentences.append(f"You gave up {gave_up} that could still be won.")
        if losing.giving_up_trend:
            sentences.append(_change("That was", losing.giving_up_trend, "{:.0%}"))
    if "mistake" not in counts:
        links = {"/puzzles": "Practise tight positions"}
    return Card(title, sentences, {"Losses by cause": _bars(losing.endings)}, links)


def _errors(losing: Losing) -> Card | None:
    if not losing.stages:
        return None
    total = sum(each.count for each in losing.stages)
    stage = max(losing.stages, key=lambda each: each.count)
    if total == 1:
        sentences = [f"Your one fatal move came {WHEN[stage.key]}."]
    else:
        sentences = [f"Of {total} fatal moves, {stage.count} came {WHEN[stage.key]}."]
    if (trend := losing.opening_trend) and losing.stages[0].count:
        sentences.append(_change("Of all losses, the first ten moves caused", trend, "{:.0%}"))
    charts, links = {"When they came": _bars(losing.stages)}, {"/puzzles": "Solve puzzles"}
    if losing.themes:
        first, *others = losing.themes
        if first.count >= FEWEST_FOR_A_THEME and all(first.count > each.count for each in others):
            sentences.append(f"Their commonest theme is “{first.label}”. {THEMES[first.key].idea}")
        charts["Those with a theme"] = _bars(losing.themes, "/puzzles?theme={}")[:THEMES_SHOWN]
        links = _practise(first.key)
    return Card("Fatal moves", sentences, charts, links)


def _change(opening: str, trend: Trend, form: str) -> str:
    recent, earlier = form.format(trend.recent), form.format(trend.earlier)
    if recent == earlier:
        return f"{opening} {recent} lately, as before."
    doubt = ", which could be chance" if trend.direction == "unclear" else ""
    return f"{opening} {recent} lately and {earlier} before{doubt}."


def _bars(tallies: Sequence[Tally], url: str = "") -> list[Bar]:
    total = sum(each.count for each in tallies)
    return [
        Bar(each.label, _percent(each.count, total), str(each.count), url.format(each.key))
        for each in tallies
    ]


def _practise(theme: str) -> dict[str, str]:
    return {f"/puzzles?theme={theme}": f"Practise: {THEMES[theme].title}"}


def _percent(part: float, whole: float) -> int:
    return round(100 * part / whole) if part > 0 else 0
