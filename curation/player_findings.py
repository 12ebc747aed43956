"""How hard players have found each rated deal. See docs/organisers/curating.md."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, QuerySet

from curation.models import Feedback, RatedDeal
from games.domain.difficulties import RATED, difficulty_of_rating
from games.models import GameSummary

# Each deal starts with this many imagined players who found it just as rated.
IMAGINED_PLAYERS = 10
# Answers run from -1 to 1 and win rates from 0 to 1, so halving puts them on one scale.
ANSWER_WEIGHT = 0.5
# A deal counts as misrated from this surprise, which one player alone cannot cause.
MISRATED_FROM = 0.2


@dataclass(frozen=True)
class PlayerFindings:
    attempts: int = 0
    wins: int = 0
    too_easy: int = 0
    about_right: int = 0
    too_hard: int = 0
    # The win rate of first attempts at the other deals of the same difficulty.
    usual_win_rate: float | None = None

    @property
    def answers(self) -> int:
        return self.too_easy + self.about_right + self.too_hard

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.attempts if self.attempts else None

    @property
    def surprise(self) -> float:
        """How much harder the deal plays than it is rated. It is below zero if it plays easier."""
        usual = self.usual_win_rate
        missing_wins = 0 if usual is None else usual * self.attempts - self.wins
        by_results = missing_wins / (self.attempts + IMAGINED_PLAYERS)
        by_answers = (self.too_hard - self.too_easy) / (self.answers + IMAGINED_PLAYERS)
        return by_results + ANSWER_WEIGHT * by_answers

    @property
    def seems(self) -> str:
        """Either "harder" or "easier" than it is rated, or nothing."""
        if abs(self.surprise) < MISRATED_FROM:
            return ""
        return "harder" if self.surprise > 0 else "easier"


def findings_by_deal() -> dict[int, PlayerFindings]:
    """The findings for each deal that has been played or answered, the most surprising first."""
    played = GameSummary.objects.filter(deal=OuterRef("number"), difficulty__in=RATED)
    rated = RatedDeal.objects.filter(Exists(played)).values_list("number", "rating")
    bands = {n: difficulty_of_rating(rating).key for n, rating in rated if rating is not None}

    finished = GameSummary.objects.filter(counts=True, origin="solo")
    # A device may report only its wins, so a first attempt that was begun offline is left out.
    firsts = _one_a_player(finished, "lt").filter(uploaded_at=None)
    outcomes = _tally(firsts.filter(deal__in=RatedDeal.objects.values("pk")), "outcome")
    answered = GameSummary.objects.filter(pk__in=Feedback.objects.values("pk"))
    answers = _tally(_one_a_player(answered, "gt"), "game__feedback__answer")

    band_outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number, band in bands.items():
        band_outcomes[band] += outcomes[number]

    found = {}
    for number, band in bands.items():
        own, others = outcomes[number], band_outcomes[band] - outcomes[number]
        if own or answers[number]:
            is_comparable = others.total() >= IMAGINED_PLAYERS
            found[number] = PlayerFindings(
                attempts=own.total(),
                wins=own["won"],
                usual_win_rate=others["won"] / others.total() if is_comparable else None,
                **{answer: answers[number][answer] for answer in Feedback.Answer.values},
            )
    return dict(sorted(found.items(), key=lambda item: (-abs(item[1].surprise), item[0])))


def _one_a_player(games: QuerySet[GameSummary], beaten_by: str) -> QuerySet[GameSummary]:
    """Keeps each player's first (`lt`) or last (`gt`) game of each deal, if it was rated."""
    rivals = games.filter(deal=OuterRef("deal"), owner=OuterRef("owner"))
    beaten = rivals.filter(**{f"started_at__{beaten_by}": OuterRef("started_at")})
    return games.filter(~Exists(beaten), difficulty__in=RATED)


def _tally(games: QuerySet[GameSummary], field: str) -> defaultdict[int, Counter[str]]:
    tallies: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for number, value, count in games.values_list("deal", field).annotate(count=Count("*")):
        tallies[number][value] = count
    return tallies
