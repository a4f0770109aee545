"""A star chart as a file: CSV as a spreadsheet saves it, or JSON."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from rulebook.errors import BadInput
from rulebook.files.documents import document_text, read_document
from rulebook.orders.lines import tidy
from rulebook.orders.names import MAX_NAME, did_you_mean, fold
from rulebook.strategy.chart import BODY_NAMES, Body, Chart, Star
from rulebook.strategy.hexes import MAX_SIDE, Hex, column_row, is_hex

_COLUMNS = ("hex", "name", "bodies", "home")
_HEADINGS = {"system": "name", "system name": "name", "body": "bodies", "home system": "home"}
_BODIES: dict[str, Body] = {
    **{body: body for body in BODY_NAMES},
    "habitable planet": "habitable",
    "barren world": "world",
    "gas giant": "giant",
    "asteroid belt": "belt",
}
_BODY_WORDS = re.compile("|".join(sorted(_BODIES, key=len, reverse=True)) + r"|[^\s,;/+|&]+")
_YES, _NO = ("yes", "y", "x", "true", "1", "home"), ("", "no", "n", "false", "0", "-")
_JSON_START = re.compile(r"\s*+(?://.*+\s*+)*+\{")  # JSON has no comments, but its reader says so
_FORMULA = re.compile(r"\s*[=+\-@]")
_MAX_BODIES, _MAX_PROBLEMS = 12, 50

Row = tuple[str, Mapping[str, object]]


def read_chart(data: bytes) -> Chart:
    """Raises `BadInput` with every problem, each naming its row."""
    text = document_text(data)
    rows = _json_rows(data) if _JSON_START.match(text) else _csv_rows(text)
    stars: dict[Hex, Star] = {}
    homes, problems, names = [], [], set()
    for place, row in rows:
        try:
            hex, name, bodies, home = (_cell(row.get(column)) for column in _COLUMNS)
            star = make_star(read_hex(hex), name, bodies)
            if star.hex in stars:
                raise BadInput(f"{stars[star.hex].name} is at {star.hex} already")
            if fold(star.name) in names:
                raise BadInput(f'another system is called "{star.name}"')
            if _is_home(home):
                homes.append(star.hex)
        except BadInput as error:
            problems.append(f"{place}: {error}")
            if len(problems) == _MAX_PROBLEMS:
                break
        else:
            stars[star.hex] = star
            names.add(fold(star.name))
    if problems or not stars:
        raise BadInput(problems or ["the file lists no system"])
    return chart_of(stars.values(), homes)


def read_hex(written: str) -> Hex:
    # A spreadsheet takes a hex for a number, and drops its leading zero.
    hex = re.sub(r"[.,]0+$", "", written).zfill(4)
    if not is_hex(hex) or 0 in column_row(hex):
        raise BadInput(
            f'"{written[:20]}" is not a hex. Write its column and row, from 0101 to 9999:'
            f" a map is at most {MAX_SIDE} × {MAX_SIDE} hexes"
        )
    return hex


def make_star(hex: Hex, name: str, bodies: str) -> Star:
    if not 1 <= len(name) <= MAX_NAME or name.isdigit():
        raise BadInput(f"a system needs a name of 1 to {MAX_NAME} characters, and not just digits")
    words = [word for word in _BODY_WORDS.findall(bodies.lower()) if word != "and"]
    if unknown := [word for word in words if word not in _BODIES]:
        hint = did_you_mean(unknown[0], _BODIES) or f". Use {', '.join(BODY_NAMES)}"
        raise BadInput(f'"{unknown[0][:MAX_NAME]}" is not a body{hint}')
    if not 1 <= len(words) <= _MAX_BODIES:
        raise BadInput(f"{name} needs 1 to {_MAX_BODIES} bodies: {', '.join(BODY_NAMES)}")
    return Star(hex, name, tuple(_BODIES[word] for word in words))


def chart_of(stars: Iterable[Star], homes: Iterable[Hex]) -> Chart:
    """With a margin of one hex, so that the editor can always add a system beyond the last."""
    stars = sorted(stars, key=lambda star: star.hex)
    columns, rows = zip(*(column_row(star.hex) for star in stars), strict=True)
    width, height = (min(MAX_SIDE, max(side) + 1) for side in (columns, rows))
    return Chart(width, height, tuple(stars), tuple(homes))


def chart_as_csv(chart: Chart) -> str:
    written = io.StringIO()
    writer = csv.writer(written)
    writer.writerow(_COLUMNS)
    for star in chart.stars:
        # The apostrophe makes a spreadsheet show the cell, and not run it.
        name = f"'{star.name}" if _FORMULA.match(star.name) else star.name
        home = "yes" if star.hex in chart.homes else ""
        writer.writerow([star.hex, name, " ".join(star.bodies), home])
    return written.getvalue()


def _cell(value: object) -> str:
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value or "")
    text = tidy(text)
    return text[1:] if re.match(r"'(\d+$|[=+\-@])", text) else text


def _is_home(cell: str) -> bool:
    if cell.lower() not in (*_YES, *_NO):
        raise BadInput(f'"{cell[:20]}" under home should be yes, or nothing')
    return cell.lower() in _YES


def _json_rows(data: bytes) -> Iterator[Row]:
    systems = read_document(data).get("systems")
    if not isinstance(systems, list) or not all(isinstance(row, dict) for row in systems):
        raise BadInput('the file needs "systems": a list of objects with hex, name and bodies')
    for number, row in enumerate(systems, 1):
        yield f"system {number}", {key.lower(): value for key, value in row.items()}


def _csv_rows(text: str) -> Iterator[Row]:
    """From below the row of headings, which also tells what separates the cells."""
    for delimiter in ",;\t|":
        table = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        with suppress(csv.Error):
            for top, cells in enumerate(islice(table, 50), 1):
                headings = [_HEADINGS.get(word, word) for word in (tidy(c).lower() for c in cells)]
                if set(_COLUMNS[:3]) <= set(headings):
                    return _below(table, top, headings)
    raise BadInput("no row has the headings hex, name and bodies. Save the sheet as CSV")


def _below(table: Iterator[list[str]], top: int, headings: list[str]) -> Iterator[Row]:
    number = top
    try:
        for number, cells in enumerate(table, top + 1):
            if any(map(tidy, cells[len(headings) :])):
                raise BadInput(f"row {number}: it has more cells than there are headings")
            if any(map(tidy, cells)):
                yield f"row {number}", dict(zip(headings, cells, strict=False))
    except csv.Error:
        raise BadInput(
            f"row {number + 1}: a cell is too long, or lacks its closing quote"
        ) from None
