"""Reading a file's table into a Struct, whose annotations say what each key takes."""

from functools import cache
from typing import TypeVar

import msgspec
from msgspec import Struct, inspect

from rulebook.errors import MAX_PROBLEMS, BadInput
from rulebook.files import fields
from rulebook.files.fields import BadValue, Field, read_fields

StructT = TypeVar("StructT", bound=Struct)


def read_table(
    written: object, shape: type[StructT], where: str, problems: list[str]
) -> StructT | None:
    """The structure, or None with the reasons added to `problems`. Too many end it all."""
    try:
        table = fields.Table().read(written)
    except BadValue as error:
        problems.append(f"{where}{error}")
        return None
    every, required = _fields_of(shape)
    # The Struct fills in its own defaults.
    wanted = {key: field for key, field in every.items() if key in table or key in required}
    values, faults = read_fields(table, wanted, also=every)
    problems += [where + fault for fault in faults]
    if len(problems) > MAX_PROBLEMS:
        raise BadInput(problems)
    return None if faults else shape(**values)


@cache
def _fields_of(shape: type[Struct]) -> tuple[dict[str, Field], set[str]]:
    """What each key takes, and which must be given."""
    members = msgspec.structs.fields(shape)
    every = {member.name: _field(inspect.type_info(member.type)) for member in members}
    return every, {member.name for member in members if member.required}


def _field(kind: inspect.Type) -> Field:
    match kind:
        case inspect.Metadata():
            return _field(kind.type)
        case inspect.UnionType():
            return _one_of(kind.types)
        case inspect.LiteralType():
            return fields.Choice(tuple(map(str, kind.values)))
        case inspect.IntType(ge=int(least), le=int(most)):
            return fields.Number(least, most)
        case inspect.FloatType() if kind.ge is not None and kind.le is not None:
            return fields.Real(kind.ge, kind.le)
        case inspect.BoolType():
            return fields.Flag()
        case inspect.StrType():
            return fields.Text(kind.min_length or 0, kind.max_length)
        case inspect.ListType(item_type=item):
            return fields.Items(None if isinstance(item, inspect.AnyType) else _field(item))
        case inspect.DictType():
            return fields.Table()
    raise TypeError(f"No field of a file reads {kind}")


def _one_of(kinds: tuple[inspect.Type, ...]) -> Field:
    given = tuple(kind for kind in kinds if not isinstance(kind, inspect.NoneType))
    if given != kinds:
        return fields.OrNull(_one_of(given))
    match list(map(_field, kinds)):
        case [only]:
            return only
        case [fields.Text(), fields.Items() | fields.Table() as other]:
            return fields.TextOr(other)
        case [fields.Items() | fields.Table() as other, fields.Text()]:
            return fields.TextOr(other)
    raise TypeError(f"No field of a file reads one of {kinds}")
