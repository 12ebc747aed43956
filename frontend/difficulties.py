"""What the pages say beside each difficulty's name."""

DESCRIPTIONS = {
    "easy": "Any winnable deal, 4 free cells",
    "hard": "Any winnable deal, 3 free cells",
    "relaxed": "Deals that play straightforwardly",
    "standard": "Deals that need more planning",
    "challenge": "Long rearrangements and tight cells",
}
