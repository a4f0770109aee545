"""A form made from an options Struct, so that each option is declared only once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import msgspec
from django import forms
from msgspec import inspect

from backbone.options import Option, options_of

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
    `Meta(extra={"labels": ...})` names any choices that do not name themselves. `worded` gives
    the options in other words than the Struct's own.
    """

    template_name = "forms/options.html"
    value: S

    def __init__(
        self,
        options: S,
        data: Any = None,
        *,
        exclude: Collection[str] = (),
        worded: Sequence[Option] = (),
        **kwargs: Any,
    ) -> None:
        super().__init__(data, **kwargs)
        self._options = options
        self._nullable: set[str] = set()
        by_section = {"": Fieldset()}
        for option in worded or options_of(type(options)):
            if any(map(option.is_within, exclude)):
                continue
            self.fields[option.name] = _form_field(option, option.value_in(options))
            if option.nullable:
                self._nullable.add(option.name)
            fieldset = by_section[""]
            if section := option.section:
                nested = Fieldset(section.title, section.description)
                fieldset = by_section.setdefault(section.name, nested)
            fieldset.fields.append(self[option.name])
        self.fieldsets = [fieldset for fieldset in by_section.values() if fieldset.fields]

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


def _form_field(option: Option, current: Any) -> forms.Field:
    common: dict[str, Any] = {
        "label": option.title,
        "help_text": option.description,
        "initial": current,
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


def _choice_field(values: Collection[Any], option: Option, common: dict[str, Any]) -> forms.Field:
    by_text = {str(value): value for value in values}
    choices = [("", "None")] if option.nullable else []
    choices += [(text, option.label_of(text)) for text in by_text]
    return forms.TypedChoiceField(
        choices=choices, coerce=by_text.__getitem__, empty_value=None, **common
    )
