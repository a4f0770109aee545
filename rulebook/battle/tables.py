"""Reading one table of a file into a structure, with every problem in a writer's words."""

import json
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, inspect

from rulebook.errors import MOST_PROBLEMS, BadInput
from rulebook.orders.names import did_you_mean

StructT = TypeVar("StructT", bound=Struct)


def read_table(
    table: object, shape: type[StructT], where: str, problems: list[str]
) -> StructT | None:
    """The structure, or None with the reasons added to `problems`. Too many end it all."""
    if not isinstance(table, dict):
        problems.append(f"{where}expected a table of keys and values, not {_shown(table)}")
        return None
    fields, values, before = _fields(shape), {}, len(problems)
    for key, value in table.items():
        if len(problems) > MOST_PROBLEMS:
            raise BadInput(problems)
        if key not in fields:
            hint = did_you_mean(key, fields) or f". The keys here are {', '.join(fields)}"
            problems.append(f'{where}unknown key "{key[:60]}"{hint}')
            continue
        annotation, kind, _ = fields[key]
        try:
            values[key] = msgspec.convert(_tidied(value, kind), annotation)
        except msgspec.ValidationError:
            problems.append(f"{where}{key} must be {_described(kind)}, not {_shown(value)}")
    missing = [key for key, (*_, required) in fields.items() if required and key not in table]
    problems += [f"{where}{key} is missing" for key in missing]
    return shape(**values) if len(problems) == before else None


@cache
def _fields(shape: type[Struct]) -> dict[str, tuple[Any, inspect.Type, bool]]:
    return {
        field.name: (field.type, _bare(inspect.type_info(field.type)), field.required)
        for field in msgspec.structs.fields(shape)
    }


def _bare(kind: inspect.Type) -> inspect.Type:
    """Without its help text, and without the None that only makes it optional."""
    if isinstance(kind, inspect.Metadata):
        return _bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        members = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        return _bare(members[0]) if len(members) == 1 else kind
    return kind


def _tidied(value: object, kind: inspect.Type) -> object:
    """A keyword in any case, and a whole number however it was written."""
    if isinstance(kind, inspect.LiteralType) and isinstance(value, str):
        return value.strip().lower()
    if isinstance(kind, inspect.IntType) and isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def _described(kind: inspect.Type) -> str:
    match kind:
        case inspect.LiteralType():
            return "one of " + ", ".join(f'"{value}"' for value in kind.values)
        case inspect.IntType():
            return f"a whole number from {kind.ge} to {kind.le}"
        case inspect.FloatType():
            return f"a number from {kind.ge} to {kind.le}"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType():
            return f"text of 1 to {kind.max_length} characters" if kind.max_length else "text"
        case inspect.ListType() if not isinstance(kind.item_type, inspect.AnyType):
            return f"a list, each item {_described(kind.item_type)}"
        case inspect.ListType():
            return "a list of tables"
        case inspect.UnionType():
            return " or ".join(map(_described, kind.types))
    return "a table"


def _shown(value: object) -> str:
    text = json.dumps(value, default=str, ensure_ascii=False)
    return text if len(text) <= 40 else text[:39] + "…"
