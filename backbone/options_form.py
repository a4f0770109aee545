"""A form made from an options Struct, so that each option is declared only once."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import msgspec
from django import forms
from msgspec import inspect

S = TypeVar("S", bound=msgspec.Struct)


@dataclass
class Fieldset:
    legend: str = ""
    description: str = ""
    fields: list[forms.BoundField] = field(default_factory=list)


class OptionsForm(forms.Form, Generic[S]):
    """Edits a copy of `options`; once valid, `value` is the result.

    A nested Struct becomes a fieldset, with fields named like `battle.movement`. An option that is
    excluded or left blank keeps its value, except that blank means None where None is allowed.
    `Meta(extra={"labels": ...})` names any choices that do not name themselves.
    """

    template_name = "forms/options.html"
    value: S

    def __init__(
        self, options: S, data: Any = None, *, exclude: Collection[str] = (), **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        self._options = options
        self._exclude = exclude
        self._nullable: set[str] = set()
        found = self._add_fields(options, "", Fieldset())
        self.fieldsets = [fieldset for fieldset in found if fieldset.fields]

    def _add_fields(self, struct: Any, prefix: str, fieldset: Fieldset) -> list[Fieldset]:
        fieldsets = [fieldset]
        for option in _options_of(struct):
            name, current = prefix + option.name, getattr(struct, option.name)
            if name in self._exclude:
                continue
            if isinstance(option.kind, inspect.StructType):
                nested = Fieldset(option.title, option.description)
                fieldsets += self._add_fields(current, f"{name}.", nested)
                continue
            self.fields[name] = _form_field(option, current)
            fieldset.fields.append(self[name])
            if option.nullable:
                self._nullable.add(name)
        return fieldsets

    def clean(self) -> None:
        if self.errors:
            return
        try:
            # The round trip applies every constraint, including those that a form cannot state.
            plain = msgspec.to_builtins(self._filled(self._options, ""))
            self.value = msgspec.convert(plain, type(self._options))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None

    def _filled(self, struct: Any, prefix: str) -> Any:
        changes = {}
        for option in struct.__struct_fields__:
            name, current = prefix + option, getattr(struct, option)
            entered = self.cleaned_data.get(name)
            if isinstance(current, msgspec.Struct):
                changes[option] = self._filled(current, f"{name}.")
            elif entered is not None or name in self._nullable:
                changes[option] = entered
        return msgspec.structs.replace(struct, **changes)


@dataclass
class _Option:
    name: str
    kind: inspect.Type
    title: str
    description: str = ""
    nullable: bool = False
    labels: dict[str, str] = field(default_factory=dict)


def _options_of(struct: msgspec.Struct) -> Iterator[_Option]:
    shape = inspect.type_info(type(struct))
    assert isinstance(shape, inspect.StructType)
    for member in shape.fields:
        option = _Option(member.name, member.type, _in_words(member.name))
        while _unwrap(option):
            pass
        yield option


def _unwrap(option: _Option) -> bool:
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


def _form_field(option: _Option, current: Any) -> forms.Field:
    common: dict[str, Any] = {
        "label": option.title,
        "help_text": option.description,
        "initial": msgspec.to_builtins(current),
        "required": False,
    }
    match option.kind:
        case inspect.BoolType():
            return forms.BooleanField(**common)
        case inspect.IntType(ge=least, le=most):
            return forms.IntegerField(min_value=least, max_value=most, **common)
        case inspect.FloatType(ge=least, le=most):
            return forms.FloatField(min_value=least, max_value=most, **common)
        case inspect.StrType(max_length=longest):
            return forms.CharField(max_length=longest, empty_value=None, **common)
        case inspect.LiteralType(values=values):
            return _choice_field(values, option, common)
        case inspect.EnumType(cls=members):
            return _choice_field([member.value for member in members], option, common)
    raise TypeError(f"The option {option.name} has no form field; exclude it.")


def _choice_field(values: Collection[Any], option: _Option, common: dict[str, Any]) -> forms.Field:
    by_text = {str(value): value for value in values}
    choices = [("", "None")] if option.nullable else []
    choices += [(text, option.labels.get(text) or _in_words(text)) for text in by_text]
    return forms.TypedChoiceField(
        choices=choices, coerce=by_text.__getitem__, empty_value=None, **common
    )


def _in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()
