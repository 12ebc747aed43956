"""Every relative link in the manual leads to a file, and to a heading if it names one."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

from tests.support.server import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


@cache
def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def links_in(page):
    parts = [part for token in tokens_of(page) for part in token.children or ()]
    return [link for part in parts if (link := part.attrGet("href") or part.attrGet("src"))]


def anchors_of(page):
    """The headings' anchors, as GitHub spells them."""
    seen = Counter()
    for opening, heading in pairwise(tokens_of(page)):
        if opening.type == "heading_open":
            text = "".join(part.content for part in heading.children)
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def broken_links(page):
    for link in links_in(page):
        url = urlsplit(link)
        if url.scheme or url.netloc:
            continue
        target = page.parent / unquote(url.path) if url.path else page
        anchor = unquote(url.fragment)
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield link


def test_every_relative_link_resolves():
    broken = [f"{page.relative_to(ROOT)}: {link}" for page in PAGES for link in broken_links(page)]
    assert broken == []


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `solve` command, again\n\n"
        "[a](#the-solve-command-again) [b](page.md#gone) ![c](gone.png) `[d](code)`\n"
    )
    assert list(broken_links(page)) == ["page.md#gone", "gone.png"]
