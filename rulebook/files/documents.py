"""TOML and JSON files, with a place and a likely cause for whatever is wrong in them."""

import json
import re
import tomllib
from typing import Any

from rulebook.errors import BadInput
from rulebook.files.encoding import decode_text

MAX_DOCUMENT_BYTES = 1024 * 1024
MAX_DEPTH = 32
MAX_NUMBER = 2**63

# TOML may open with [table], so a bracket means JSON only if a brace or bracket follows it.
_JSON_START = re.compile(r"\s*(\{|\[\s*[{\]])")
_FENCED = re.compile(r"(\s*+)```\w*+ *+(\n.*)```\s*+", re.DOTALL)
_TOML_PLACE = re.compile(r"(.*) \(at (line \d+, column \d+|end of document)\)", re.DOTALL)
_KEY = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_DOTTED_KEY = re.compile(rf"(?:^|[{{,\[])(?:{_KEY}\.){{{MAX_DEPTH}}}", re.MULTILINE)
_TOO_DEEP = f"the file is nested more than {MAX_DEPTH} levels deep"
_TOO_LARGE = "a number is too large"


def document_text(data: bytes) -> str:
    if len(data) > MAX_DOCUMENT_BYTES:
        raise BadInput("the file is larger than the limit of 1 MB")
    text = decode_text(data)
    if not text.strip():
        raise BadInput("the file is empty")
    fenced = _FENCED.fullmatch(text)  # as copied from a forum; line numbers are kept
    return "".join(fenced.groups()) if fenced else text


def source_text(data: bytes) -> str:
    """Of a TOML or JSON file, which unlike a spreadsheet's export never holds a NUL."""
    text = document_text(data)
    if "\0" in text:
        raise BadInput("the file is not text: save it as TOML or JSON")
    return text


def read_document(data: bytes) -> dict[str, Any]:
    """The top-level table of a TOML or JSON file. Its content tells which it is."""
    text = source_text(data)
    try:
        document = _read_json(text) if _JSON_START.match(text) else _read_toml(text)
    except RecursionError:
        raise BadInput(_TOO_DEEP) from None
    except BadInput:
        raise
    except ValueError:  # both parsers let Python's limit on digits through
        raise BadInput(_TOO_LARGE) from None
    if not isinstance(document, dict):
        raise BadInput("line 1: the file must hold a JSON object {…}, not a list")
    _check_values(document, ())
    return document


def _read_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_table_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        cause, hint = re.sub(" at$", " there", error.msg), _hint(text, error.lineno)
        if text[: error.pos].rstrip().endswith(",") and text[error.pos :].startswith(("]", "}")):
            hint = " (remove the comma after the last item)"
        raise BadInput(f"{place}: not valid JSON: {cause}{hint}") from None


def _table_without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise BadInput(f"the key {key[:60]!r} is given twice in one JSON object")
        table[key] = value
    return table


def _read_toml(text: str) -> object:
    if _LONG_DOTTED_KEY.search(text):  # tomllib needs quadratic time and memory for these
        raise BadInput(_TOO_DEEP)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = _TOML_PLACE.fullmatch(str(error))
        cause, place = found.groups() if found else (str(error), "")
        line = int(place[5:].split(",")[0]) if place.startswith("line") else None
        if line is None:
            line = text.rstrip("\n").count("\n") + 1
            place = f"line {line}"
        raise BadInput(f"{place}: not valid TOML: {cause}{_hint(text, line)}") from None


def _hint(text: str, line: int) -> str:
    """The likely cause, where the parser's own message would not reveal it."""
    written = text.split("\n")[line - 1]
    if any(quote in written for quote in "“”‘’„"):
        return ' (the line has curly quotes: use straight ones, ")'
    if "\xa0" in written:
        return " (the line has a no-break space: use an ordinary one)"
    if written.lstrip().startswith(("//", "/*")):
        return " (JSON has no comments, and TOML's begin with #)"
    return ""


def _check_values(value: object, path: tuple[str, ...]) -> None:
    """Refuse what parses but would break later arithmetic, recursion or storage."""
    if len(path) > MAX_DEPTH:
        raise BadInput(_TOO_DEEP)
    if isinstance(value, dict):
        for key, item in value.items():
            _check_values(key, path)
            _check_values(item, (*path, key[:60]))
    elif isinstance(value, list):
        for number, item in enumerate(value, 1):
            _check_values(item, (*path, str(number)))
    elif isinstance(value, int | float) and not abs(value) < MAX_NUMBER:
        raise BadInput(f"{'.'.join(path)}: the number is too large, or is not a number")
    elif isinstance(value, str) and re.search("[\0\ud800-\udfff]", value):
        raise BadInput(f"{'.'.join(path) or 'a key'}: the text holds an invalid character")
