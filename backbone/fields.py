"""A model field that holds a msgspec type."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, overload

import msgspec
from django.db import models

from rulebook.versions import Document

T = TypeVar("T")

if TYPE_CHECKING:
    _Field = models.Field[Any, Any]
else:
    _Field = models.Field


class StructField(_Field):
    """JSON kept as text, because PostgreSQL's jsonb reorders keys and so would change digests.

    `document` is its kind, for the upgrades of the rules. If digests cover it, `original` names the
    column that keeps its text as it was before any upgrade.
    """

    empty_strings_allowed = False

    def __init__(
        self, shape: Any, document: Document | None = None, original: str = "", **options: Any
    ) -> None:
        self.shape, self.document, self.original = shape, document, original
        super().__init__(**{"editable": False, **options})

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[Any]:
        return msgspec.json.Decoder(self.shape)

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return None if value is None else self._decoder.decode(value)

    def to_python(self, value: Any) -> Any:
        return self._decoder.decode(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else msgspec.json.encode(value).decode()

    def get_placeholder(self, *_: object) -> str:
        # Without this, `bulk_create` on PostgreSQL sends an array, escaping each quote in Python.
        return "%s"

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))

    def deconstruct(self) -> Any:
        # Migrations see plain text, so they never import a type that may since have changed.
        name, _, args, options = super().deconstruct()
        if self.has_default():
            options["default"] = self.get_prep_value(self.get_default())
        return name, "django.db.models.TextField", args, options

    def clone(self) -> Any:
        _, _, args, options = self.deconstruct()
        return models.TextField(*args, **options)


@overload
def struct_field(shape: type[T], **options: Any) -> "models.Field[T, T]": ...
@overload
def struct_field(shape: Any, **options: Any) -> "models.Field[Any, Any]": ...
def struct_field(shape: Any, **options: Any) -> "models.Field[Any, Any]":
    """A `StructField` whose attribute has the type `shape`. Each row loaded is decoded."""
    return StructField(shape, **options)
