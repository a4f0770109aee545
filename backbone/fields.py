"""Model fields that hold a msgspec type, and those that are stored compressed."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, overload

import msgspec
from django.db import models

from backbone.compression import Kind, compress, decompress
from rulebook.versions import Document

T = TypeVar("T")

if TYPE_CHECKING:
    _Field = models.Field[Any, Any]
    _TextField = models.TextField[str, str]
else:
    _Field = models.Field
    _TextField = models.TextField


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

    def from_db_value(self, value: Any, *_: object) -> Any:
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


class Compressed(_Field):
    """Keeps a field's text as compressed bytes, in which the database can look for nothing."""

    def __init__(self, *args: Any, compressed: Kind, **options: Any) -> None:
        self.kind = compressed
        super().__init__(*args, **options)

    def get_internal_type(self) -> str:
        return "BinaryField"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> Any:
        text = super().get_db_prep_value(value, connection, prepared)
        return None if text is None else compress(text.encode(), self.kind)

    def from_db_value(self, value: Any, *_: object) -> Any:
        return None if value is None else self.to_python(decompress(value).decode())

    def get_lookup(self, lookup_name: str) -> Any:
        # Any other would run, and quietly match nothing.
        return super().get_lookup(lookup_name) if lookup_name in ("exact", "isnull") else None

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        if "default" in options:
            options["default"] = options["default"].encode()
        options.pop("editable", None)
        return name, "django.db.models.BinaryField", args, options

    def clone(self) -> Any:
        _, _, args, options = self.deconstruct()
        return models.BinaryField(*args, **options)


class CompressedTextField(Compressed, _TextField):
    pass


class CompressedStructField(Compressed, StructField):
    pass


def stored_text(field: "models.Field[Any, Any]") -> models.Expression:
    """Selects the very text that was stored, which is not decoded into its type."""
    as_text: models.TextField[str, str] = models.TextField()
    if isinstance(field, Compressed):
        as_text = CompressedTextField(compressed=field.kind)
    return models.ExpressionWrapper(models.F(field.name), as_text)


@overload
def struct_field(shape: type[T], **options: Any) -> "models.Field[T, T]": ...
@overload
def struct_field(shape: Any, **options: Any) -> "models.Field[Any, Any]": ...
def struct_field(shape: Any, **options: Any) -> "models.Field[Any, Any]":
    """A `StructField` whose attribute has the type `shape`. Each row loaded is decoded.

    A column that grows with every turn should name the kind of text that it is `compressed` as.
    """
    return (CompressedStructField if "compressed" in options else StructField)(shape, **options)
