"""Lists of deals as people type them and spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from more_itertools import nth

from games.formats.files import text_of
from games.formats.lines import CODE_FENCE
from games.rules.deals import parse_deal_number
from games.rules.errors import BadInput, shortened

LARGEST_LIST_BYTES = 500_000
# Twenty for each deal of the largest collection.
MOST_ENTRIES = 20_000
MOST_FAULTS = 50

# The surest first: a column called "number" may only count the rows beside one called "deal".
_HEADINGS = (
    re.compile(r"(ms|microsoft|freecell)?deals?(numbers?|num|no|nr|id)?"),
    re.compile(r"games?(numbers?|num|no|nr|id)?|seeds?"),
    re.compile(r"numbers?"),
)
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]00?$")
_SPREADSHEET_TEXT = re.compile(r"^(?:'|=\")|\"$")
_SEPARATORS = (";", r',\s|,(?=[#"])|",', ",", r"(?<!#)\s+")
# Such as "617 again", "about 617", "#REF!" or "NaN": a bad row, though it stands where a title may.
_SPOILED_NUMBER = re.compile(r"\W*\d|\S+ #?\d+\W*$|#[A-Z]|-?(nan|inf|infinity|null)\W*$", re.I)
_ENTRY = re.compile(r"[^\s,;|]+")
# What Markdown puts around a list: a code fence, a table's rule, a bullet, or "1." before a deal.
_MARKUP = re.compile(
    rf"^ *(?:{CODE_FENCE}|\| ?:?---[-:| ]*|[-*•] +(?=#?-?\d)|\d{{1,4}}[.)] +(?=#?-?\d))", re.M
)
_FORMULA_STARTS = ("=", "+", "-", "@")

Row = tuple[int, list[str]]  # its line in the text, and its cells


@dataclass
class DealList:
    """What was read. A list with any fault must not be used. Notes say what was skipped."""

    lines: dict[int, int] = field(default_factory=dict)  # where each deal first stands
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def numbers(self) -> list[int]:
        return list(self.lines)

    def take(self, line: int, cell: str) -> None:
        try:
            number = _number(cell)
        except BadInput as refusal:
            return self.fault(line, refusal.message)
        if number in self.lines:
            return self.note(line, f"#{number} is already on line {self.lines[number]}.")
        self.lines[number] = line
        return None

    def fault(self, line: int, cause: str) -> None:
        if len(self.faults) < MOST_FAULTS:
            self.faults.append(f"Line {line}: {cause}")

    def note(self, line: int, remark: str) -> None:
        self.notes.append(f"Line {line}: {remark}")

    def skip_title(self, line: int, cells: list[str]) -> None:
        self.note(line, f"“{shortened(' '.join(cells).strip())}” is skipped as a title.")


def decode(saved: bytes) -> str:
    return text_of(saved, "Save the sheet as CSV, and try again.")


def read_deals(text: str) -> DealList:
    """Reads a table with a column headed "deal", or else a text of nothing but numbers."""
    # One character at a time, since normalising a long run of accents takes quadratic time.
    plain = {ord(each): unicodedata.normalize("NFKC", each) for each in set(text)}
    plain = {code: each for code, each in plain.items() if len(each) <= 2}
    text = text.translate(plain | {ord("\N{ZERO WIDTH NO-BREAK SPACE}"): ""})
    text = _MARKUP.sub("", text)
    found = DealList()
    if nth(_ENTRY.finditer(text), MOST_ENTRIES):
        found.faults.append(f"That has over {MOST_ENTRIES:,} entries. Keep only the deals' column.")
        return found
    try:
        if table := _find_table(text):
            _read_table(*table, found)
        else:
            _read_bare_list(text, found)
    except csv.Error as error:
        found.faults.append(f"That cannot be read as CSV: {error}.")
    if not found.lines and not found.faults:
        found.faults.append("No deals found. Give numbers alone, or a column headed “deal”.")
    return found


def write_deals(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV in which no cell can run as a formula. Each row begins with a deal's number."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["deal", *headings])
    for number, *others in rows:
        writer.writerow([str(number).replace("-", "#-"), *map(_defused, others)])
    return text.getvalue()


def _defused(value: object) -> str:
    cell = "" if value is None else str(value)
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _number(cell: str) -> int:
    return parse_deal_number(_ZERO_DECIMALS.sub("", _SPREADSHEET_TEXT.sub("", cell)))


def _is_deal(cell: str) -> bool:
    try:
        return bool(_number(cell))
    except BadInput:
        return False


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        if "".join(cells).strip(" \t,;"):
            yield line, [cell.strip() for cell in cells]
        line = reader.line_num + 1


def _find_table(text: str) -> tuple[list[Row], int, list[int]] | None:
    """The rows, which of them holds the headings, and the columns that are headed as deals."""
    candidates = []
    for delimiter in "\t;,|":
        rows = list(_rows(text, delimiter))
        for index, (_, cells) in enumerate(rows):
            names = {at: re.sub(r"[ _.#:-]", "", c.casefold()) for at, c in enumerate(cells) if c}
            for doubt, heading in enumerate(_HEADINGS):
                if columns := [at for at, name in names.items() if heading.fullmatch(name)]:
                    # A title may be the one word "Deals", so the fullest row wins.
                    candidates.append(((-sum(map(bool, cells)), doubt), (rows, index, columns)))
    return min(candidates, key=lambda each: each[0])[1] if candidates else None


def _read_table(rows: list[Row], start: int, columns: list[int], found: DealList) -> None:
    heading_line, headings = rows[start]
    if len(columns) > 1:
        found.fault(heading_line, "More than one column is headed as the deal. Keep only one.")
        return
    column = columns[0]
    for line, cells in rows[:start]:
        if column < len(cells) and _is_deal(cells[column]) and _is_deal(cells[0]):
            found.fault(line, "This deal stands above the headings. Move it below them.")
        else:
            found.skip_title(line, cells)
    body = [(line, cells) for line, cells in rows[start + 1 :] if cells != headings]
    if len(headings) == 1:
        _read_numbers(body, found)
        return
    for line, cells in body:
        if any(cells[len(headings) :]):
            advice = 'Put quotes around a number with commas: "1,000,000".'
            found.fault(line, f"There are more cells than headings. {advice}")
        elif any("\n" in cell and _is_deal(_second_line_start(cell)) for cell in cells):
            found.fault(line, "A quote seems not to be closed, and takes in the next rows.")
        elif column >= len(cells) or not cells[column]:
            found.fault(line, f"The “{headings[column]}” cell is empty.")
        else:
            found.take(line, cells[column])


def _second_line_start(cell: str) -> str:
    return re.split(r"[,;\t]", cell.splitlines()[1])[0]


def _read_bare_list(text: str, found: DealList) -> None:
    rows = list(_rows(text, "\t"))
    titles = list(takewhile(lambda row: _is_title(" ".join(row[1])), rows))
    for title in titles:
        found.skip_title(*title)
    last_title = re.split(r"[,;\t|]", "\t".join(titles[-1][1])) if titles else []
    _read_numbers(rows[len(titles) :], found, headings=len([*filter(str.strip, last_title)]))


def _is_title(line: str) -> bool:
    has_words = re.search(r"[^\W\d_]{3}", line) and not _SPOILED_NUMBER.match(line)
    return bool(has_words) and not any(map(_is_deal, filter(None, re.split(r"[,;]", line))))


def _read_numbers(rows: list[Row], found: DealList, headings: int = 1) -> None:
    listed = [(line, [item for cell in cells for item in _items(cell)]) for line, cells in rows]
    if len(listed) > 2 and all(
        len(items) > 1 and items[0] == str(place) for place, (_, items) in enumerate(listed, 1)
    ):
        advice = "Add a row of headings, with “deal” over the deals."
        found.fault(listed[0][0], f"The first column seems to count the rows. {advice}")
        return
    if _looks_like_a_table(rows, [len(items) for _, items in listed], headings):
        advice = "Add a row of headings with “deal” over it, or give one deal a line."
        found.fault(listed[0][0], f"Which column has the deals? {advice}")
        return
    is_one_a_line = all(len(items) == 1 for _, items in listed) and not all(
        _could_be_several(items[0]) for _, items in listed
    )
    for line, items in listed:
        for item in items:
            if _could_be_several(item):
                one, several = _number(item), "; ".join(re.split("[, ]", item))
                if not is_one_a_line:
                    advice = f"Write {one} for one, or {several} for several."
                    found.fault(line, f"“{item}” could be one deal or several. {advice}")
                    continue
                found.note(line, f"“{item}” is read as one deal, #{one}.")
            if re.fullmatch(r"0\d\d", item):
                found.fault(line, f"“{item}” seems to be part of a number. Use ; between deals.")
            else:
                found.take(line, item)


def _looks_like_a_table(rows: list[Row], widths: list[int], headings: int) -> bool:
    """Whether rows are a table's. Rows of five or more numbers are taken for a wrapped list."""
    fields = (len(re.split(r"[,;\t|]", "\t".join(cells))) for _, cells in rows)
    if headings > 1 and headings in (*widths, *fields):
        return True
    # A table's rows are uneven where cells are empty.
    return sum(width > 1 for width in widths) > 1 and max(widths) < 5


def _items(cell: str, separators: Sequence[str] = _SEPARATORS) -> list[str]:
    """Splits at the surest separators first, and no further once a piece is a deal."""
    cell = cell.strip(' ,;"')
    if not separators or _is_deal(cell):
        return [cell] if cell else []
    if len(separators) == 1 and re.search(r"[^\W\d]{2}", cell):
        return [cell]  # words are one fault, not one each
    pieces = filter(None, re.split(separators[0], cell))
    return [item for piece in pieces for item in _items(piece, separators[1:])]


def _could_be_several(item: str) -> bool:
    """Whether one grouped number could be a list: 617,194 could, but 1,000,000 could not."""
    return bool(re.fullmatch(r"[1-9]\d{0,2}([, ][1-9]\d\d)+", item)) and _is_deal(item)
