"""The names and phrases that the pages use for contests."""

from datetime import timedelta

from contests.models import Contest
from contests.secrecy import is_withheld
from contests.standings.entrants import Status
from contests.standings.summaries import ContestSummary
from frontend.records.wording import day
from games.domain.difficulties import DIFFICULTIES

STATUSES: dict[Status, str] = {
    "waiting": "Not ready",
    "ready": "Ready",
    "playing": "Playing",
    "won": "Won",
    "gave_up": "Gave up",
    "blocked": "No moves left",
    "out_of_time": "Out of time",
}
ENDED_BY_HOST = "Ended by the host"
MARKS = {"chose": "Chose the deal", "played": "Had seen the deal"}


def statuses_in(contest: ContestSummary) -> dict[Status, str]:
    """The words for each status. An early close ends attempts as `out_of_time`, with time left."""
    return STATUSES | {"out_of_time": ENDED_BY_HOST} if contest.closed_early else STATUSES


def name_of(contest: ContestSummary) -> str:
    if contest.title:
        return contest.title
    if contest.traits.is_on_calendar and contest.opens_at:
        return f"Daily, {day(contest.opens_at)}"
    noun = contest.traits.noun
    return f"{contest.host}’s {noun}" if contest.host else f"FreeCell {noun}"


def span(left: timedelta) -> str:
    """The time left in words, rounded up to the minute so that it never says 0 too soon.

    >>> span(timedelta(days=6, hours=23)), span(timedelta(minutes=61)), span(timedelta(seconds=5))
    ('7 days', '1 h 1 min', '1 min')
    """
    hours, minutes = divmod(-(-left // timedelta(minutes=1)), 60)
    if hours >= 48:
        return f"{round(hours / 24)} days"
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def label_of(contest: ContestSummary) -> str:
    return DIFFICULTIES[contest.difficulty].label


def when_games_open(contest: Contest) -> str:
    """The words that finish the sentence "Others' games open ..."."""
    if is_withheld(contest):
        return "when the contest is over"
    return "once you have finished, or the contest is over"
