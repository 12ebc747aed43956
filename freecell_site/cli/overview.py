"""The commands that `freecell --help` lists."""

WITHOUT_A_SITE = {
    "deal": "Print a deal, one column a line, exposed card last",
    "solve": "Find a win for deals or a board, or prove that there is none",
    "rate": "Rate how hard deals are for a person: 50 is ordinary",
}
GROUPS = {
    "Deals": WITHOUT_A_SITE,
    "Running a site": {
        "serve": "Serve the game, setting it up first if need be",
        "worker": "Do the background work apart from `serve`",
        "setup": "Make or upgrade the database",
        "check": "Look for mistakes in the settings",
    },
    "Accounts": {
        "createsuperuser": "Make an administrator",
        "changepassword": "Set an account's password",
        "token": "Print a new API token for an account",
        "clear_guests": "Delete the guests who have been idle for long",
    },
    "Data": {
        "backup": "Save the database and the secret key to a file",
        "restore": "Fill a new database from a backup",
        "verify": "Check every game and derived table against the events",
        "rebuild": "Rewrite the derived tables from the events",
    },
}
SUMMARIES = {name: summary for group in GROUPS.values() for name, summary in group.items()}


def overview() -> str:
    width = max(map(len, SUMMARIES))
    lines = ["usage: freecell COMMAND [ARGUMENTS]"]
    for title, group in GROUPS.items():
        lines += ["", f"{title}:", *(f"  {name:<{width}}  {text}" for name, text in group.items())]
    return "\n".join(
        [
            *lines,
            "",
            "`freecell help COMMAND` gives its options, and `freecell --version` the version.",
            "Django's commands work too: `freecell help --commands` names them.",
        ]
    )
