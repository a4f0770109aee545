"""What an options Struct declares, for the forms and the lists that are made from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import inspect


@dataclass
class Option:
    name: str  # within a nested Struct, such as `battle.movement`
    kind: inspect.Type
    title: str
    description: str = ""
    nullable: bool = False
    labels: dict[str, str] = field(default_factory=dict)
    section: "Option | None" = None  # the nested Struct that it is a field of

    def value_in(self, options: msgspec.Struct) -> Any:
        return msgspec.to_builtins(attrgetter(self.name)(options))

    def label_of(self, choice: str) -> str:
        return self.labels.get(choice) or _in_words(choice)

    def is_within(self, name: str) -> bool:
        """Whether that is its own name, or that of a Struct around it."""
        return f"{self.name}.".startswith(f"{name}.")


@cache
def options_of(shape: type[msgspec.Struct]) -> tuple[Option, ...]:
    """In the order declared, with a nested Struct's own options in its place."""
    whole = inspect.type_info(shape)
    assert isinstance(whole, inspect.StructType)
    return tuple(_flattened(whole, None))


def _flattened(shape: inspect.StructType, section: Option | None) -> Iterator[Option]:
    for member in shape.fields:
        name = f"{section.name}.{member.name}" if section else member.name
        option = Option(name, member.type, _in_words(member.name), section=section)
        while _unwrap(option):
            pass
        if isinstance(option.kind, inspect.StructType):
            yield from _flattened(option.kind, option)
        else:
            yield option


def _unwrap(option: Option) -> bool:
    """Take one layer of `Annotated` or `| None` off the option's type, if it has one."""
    match option.kind:
        case inspect.Metadata(type=inner, extra_json_schema=notes, extra=extra):
            option.labels |= (extra or {}).get("labels", {})
            option.title = (notes or {}).get("title", option.title)
            option.description = (notes or {}).get("description", option.description)
        case inspect.UnionType(types=(inner, inspect.NoneType()) | (inspect.NoneType(), inner)):
            option.nullable = True
        case _:
            return False
    option.kind = inner
    return True


def _in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()
