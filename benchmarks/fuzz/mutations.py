"""Ways to spoil a sound input: by its bytes, by its words, or by its structure."""

import copy
import json
import re
from collections.abc import Iterator
from random import Random
from typing import Any

NUMBERS = [0, 1, -1, 2, 12, 13, 99, 100, 201, 1000, 10_000, 999_999, 10**9, 2**31, 2**63 - 1]
NUMBERS += [-(10**9), 2**63, 10**400, 0.5, -0.0, 1e-320, 1e12, 1e308]
NUMBERS += [float(name) for name in ("nan", "inf", "-inf")]
TEXTS = ["", " ", "\0", "\ud800", "\n", "\r", "\x85", "\u2028", "\u202e", "\ufeff", "e\u0301"]
TEXTS += ["İ", "ß" * 40, "ﷺ", "²", "٣", "０１０１", "🚀", "\x1b[0m", "\uffff", "x" * 61, "9" * 5000]
TEXTS += ['"', "'", "\\", "#", ",", "%s", "{0}", "<b>", "=1+1", "../", "ALL", "NEUTRAL", "0000"]
OTHERS = [None, True, False, [], {}, [[]], [None], [{}], {"": 1}, {"name": {}}, ["a", 1]]
MARKS = [b"\0", b"\xff", b"\xff\xfe", b"\xed\xa0\x80", b"\r", b"\n", b"\n\n", b";", b"*", b"=?"]
MARKS += [b"[" * 2000, b"(" * 2000, b'{"a":' * 2000, b"<div>" * 2000, b"> " * 2000, b"a." * 2000]
MARKS += [b"<![", b"&#99999999999;", b"=?utf-7?q?+2AA-?=", b"*0*=x''%ff", b"\\u0000"]

_WORD = re.compile(rb'"[^"\n]*"|[\w.+-]+')
_DIGITS = re.compile(rb"[0-9]+")

Place = tuple[Any, Any]  # a list or table, and an index or key in it


def of_bytes(chance: Random, data: bytes) -> bytes:
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 0, 1, 8, 200])
        piece = chance.choice(
            [
                b"",
                chance.randbytes(len(data[start:end]) or 1),
                chance.choice(MARKS),
                _encoded(chance.choice(TEXTS)),
                data[start:end] * chance.choice([2, 50]),
            ]
        )
        data = data[:start] + piece + data[end:]
    return data[: chance.randint(0, len(data))] if chance.random() < 0.05 else data


def of_words(chance: Random, data: bytes) -> bytes:
    """A number becomes an awkward one, and a word becomes another of the input's, or junk."""
    for _ in range(chance.choice([1, 1, 2, 4])):
        pattern = chance.choice([_WORD, _DIGITS])
        if found := list(pattern.finditer(data)):
            spot, others = chance.choice(found), [each[0] for each in chance.choices(found, k=30)]
            junk = NUMBERS if pattern is _DIGITS else TEXTS
            word = chance.choice(others + [_encoded(str(each)) for each in junk])
            data = data[: spot.start()] + word + data[spot.end() :]
    return data


def of_structure(chance: Random, document: Any) -> Any:
    """A copy, with a value or two changed, dropped, repeated, moved or buried."""
    document = copy.deepcopy(document)
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        # By key first, or long lists would get nearly all the attention.
        by_key: dict[str, list[Place]] = {}
        for holder, key in _places(document):
            by_key.setdefault(key if isinstance(key, str) else "", []).append((holder, key))
        if by_key:
            _change(chance, chance.choice([*by_key.values()]), chance.choice([*by_key.values()]))
    return document


def _change(chance: Random, alike: list[Place], unlike: list[Place]) -> None:
    holder, key = chance.choice(alike)
    old, roll = holder[key], chance.random()
    if roll < 0.1:
        del holder[key]
    elif roll < 0.15 and isinstance(holder, dict):
        holder[chance.choice([key + "s", key.upper(), *TEXTS])] = holder.pop(key)
    elif roll < 0.35:
        other, at = chance.choice(chance.choice([alike, unlike]))
        holder[key] = copy.deepcopy(other[at])
    elif roll < 0.38:
        for _ in range(chance.choice([1, 31, 150])):
            holder[key] = [holder[key]]
    elif roll < 0.55:
        holder[key] = copy.deepcopy(chance.choice(chance.choice([NUMBERS, TEXTS, OTHERS])))
    else:
        holder[key] = _of_its_type(chance, old)


def _of_its_type(chance: Random, old: Any) -> Any:
    """These get past a check of types, to the code behind it."""
    if isinstance(old, bool):
        return not old
    if isinstance(old, int | float):
        return chance.choice(NUMBERS)
    if isinstance(old, str):
        reworded = of_words(chance, _encoded(old)).decode(errors="replace")
        return chance.choice([chance.choice(TEXTS), old + chance.choice(TEXTS), reworded])
    if isinstance(old, list):
        return chance.choice([[], old[::-1], old * 2, old[:1] * 250])
    return {}


def _places(value: Any) -> Iterator[Place]:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key
            yield from _places(item)


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def as_json(document: Any) -> bytes:
    return json.dumps(document).encode()


def as_toml(document: dict[str, Any]) -> bytes:
    return _encoded("\n".join(_pairs(document)))


def _pairs(table: dict[str, Any]) -> list[str]:
    return [f"{_toml(key)} = {_toml(value)}" for key, value in table.items()]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(_pairs(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    if value is None:
        return "1979-05-27"  # TOML has no null, and JSON has no date
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def of_text(chance: Random, data: bytes) -> bytes:
    return chance.choice([of_bytes, of_words, of_words])(chance, data)


def of_document(chance: Random, document: Any, write: Any = None) -> bytes:
    """In TOML or JSON, unless `write` says which."""
    write = write or chance.choice([as_json, as_toml])
    if chance.random() < 0.2:
        return of_text(chance, write(document))
    return write(of_structure(chance, document))
