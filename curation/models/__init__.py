"""The tables keep the names that they were first released with, which begin with `games_`."""

from curation.models.collection import Collection, CollectionEntry
from curation.models.feedback import Feedback
from curation.models.rated_deal import CandidateSearch, RatedDeal

__all__ = ["CandidateSearch", "Collection", "CollectionEntry", "Feedback", "RatedDeal"]
