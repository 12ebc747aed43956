import csv

import pytest

from curation.deal_lists import decode, read_deals, write_deals
from games.rules.errors import BadInput

DEALS = [617, 1_000_000, -1]

SAVED = {
    "clean": b"deal,note\n617,a\n1000000,b\n-1,c\n",
    "bom and crlf": b"\xef\xbb\xbfdeal,note\r\n617,a\r\n1000000,b\r\n-1,c\r\n",
    "semicolons": b"Note;DEAL\na, b;617\n;1,000,000\n;-1",
    "utf-16 with tabs": "Deal #\tpar\n617\t90\n1 000 000\t80\n-1\t\n".encode("utf-16"),
    "windows": "Deal number;note\n617;é\n1\xa0000\xa0000;ü\n-1;".encode("cp1252"),
    "titles": b'Deals,\nTop 100,2027\n,\nnumber,deal\n1,#617\n\n,\n2,"1,000,000"\n3,#-1\n',
    "decimals": b"deal;par\n617.0;1\n1000000,00;2\n'-1;3",
    "one column": b"deal\r617\r1,000,000\r-1",
    "one a line": b"My favourites\n# 617\n\n1,000,000\n-1\n",
    "commas": b"617,1000000,-1",
    "commas and spaces": b"617, 1,000,000, -1",
    "quoted": b'617,"1,000,000",-1',
    "spaces": b"#617 1000000\n-1",
    "fenced": b"```csv\r\ndeal,par\r\n617,1\r\n1000000,2\r\n-1,3\r\n```",
    "markdown table": b"| deal | par |\n|:---|---|\n| 617 | 1 |\n| 1000000 | 2 |\n| -1 | 3 |",
    "bullets": b"- 617\n* #1000000\n- -1",
    "numbered": b"1. 617\n2) 1,000,000\n3. -1",
    "repeated": b"617;1000000;617;-1",
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_list_reads_the_same_however_it_was_saved(saved):
    found = read_deals(decode(saved))
    assert (found.numbers, found.faults) == (DEALS, [])


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("617,194", "Line 1: “617,194” could be one deal or several"),
        ("100 200 300", "Line 1: “100 200 300” could be one deal or several"),
        ("617,1000,000", "Line 1: “000” seems to be part of a number"),
        ("1;617\n2;1941\n3;5", "Line 1: The first column seems to count the rows"),
        ("deal,par\n1,000,000,80", "Line 2: There are more cells than headings"),
        ("deal,par\n\n,80", "Line 3: The “deal” cell is empty"),
        ("deal,Deal\n1,2", "Line 1: More than one column"),
        ('deal,note\n1,"oops\n2,fine', "Line 2: A quote seems not to be closed"),
        ("5\ndeal\n6", "Line 1: This deal stands above the headings"),
        ("61x7\n5", "Line 1: “61x7” is not a deal"),
        ("5\n8.59E+09", "Line 2: “8.59E+09” is not a deal"),
        ("#REF!\n5", "Line 1: “#REF!” is not a deal"),
        ("about 617\n5", "Line 1: “about 617” is not a deal"),
        ("Board,Par\n617,86", "Line 2: Which column has the deals?"),
        ("617;86\n1941;90", "Line 1: Which column has the deals?"),
        ("Board,Par\n617,101\n11982,", "Line 2: Which column has the deals?"),
        ("617,86\n1941,90\n25", "Line 1: Which column has the deals?"),
        ("617\n" * 20_001, "That has over 20,000 entries"),
        ("deal\n", "No deals found"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_line_and_cause(text, fault):
    [named] = read_deals(text).faults
    assert named.startswith(fault)


def test_what_is_skipped_or_assumed_is_said():
    assert read_deals("Picks\n617\n11,982\n617").notes == [
        "Line 1: “Picks” is skipped as a title.",
        "Line 3: “11,982” is read as one deal, #11982.",
        "Line 4: #617 is already on line 2.",
    ]


def test_a_workbook_is_refused_with_advice():
    with pytest.raises(BadInput, match="Save the sheet as CSV"):
        decode(b"PK\x03\x04\x14\x00\x06\x00\x08\x00")


def test_an_export_has_no_formulas_and_reads_back():
    text = write_deals(["note"], [[617, "=1+1"], [-1, "@x"], [-2, " +1"], [5, -3.5]])
    cells = [cell for row in csv.reader(text.splitlines()) for cell in row]
    assert [cell for cell in cells if cell.strip().startswith(("=", "+", "-", "@"))] == []
    assert read_deals(text).numbers == [617, -1, -2, 5]
