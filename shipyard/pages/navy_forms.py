"""The forms in which a navy is looked over and edited. Each design has a row of fields."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from msgspec.structs import replace

from backbone.drawn_from import facts_of
from rulebook.errors import BadInput
from rulebook.files.fields import BadValue, Name, shown
from rulebook.orders.names import MAX_NAME
from rulebook.ships.classes import CLASS_NAMES, class_of
from rulebook.ships.construction import design_warnings, empty_bays
from rulebook.ships.design import Design
from rulebook.ships.navy import MAX_DESCRIPTION, MAX_MOTTO, MAX_QUANTITY, MAX_SHIP_NAMES, Navy
from rulebook.ships.navyfile import with_class
from rulebook.ships.pricing import fighter_types, npv
from rulebook.ships.races import RACES
from shipyard.navy_designs import with_designs
from shipyard.pages.details import DesignDetails
from shipyard.pages.wording import for_the_designer

_CLASSES = [(code, f"{code} {name}") for code, name in CLASS_NAMES.items()]


class Row(NamedTuple):
    study: DesignDetails
    ship_class: forms.BoundField
    quantity: forms.BoundField
    without: forms.BoundField
    fighters: forms.BoundField | None  # for its empty bays, if it has any
    warnings: Sequence[str]


class _Lines(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 4})

    def to_python(self, value: object) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


class _NavyForm(forms.Form):
    name = forms.CharField(label="Name of the navy", max_length=MAX_NAME)

    def __init__(self, navy: Navy, data: QueryDict | None, initial: Mapping[str, object]) -> None:
        sent = None if data is None else data.copy()
        super().__init__(sent, initial={"name": navy.name, **initial})
        self.navy = navy
        self.warnings: Mapping[str, Sequence[str]] = {}  # from reading its file
        for design in navy.designs:
            self._add_row(design)

    def _add_row(self, design: Design) -> None:
        name = design.name
        choice = forms.ChoiceField(
            label=f"Class of {name}", choices=_CLASSES, initial=class_of(design)
        )
        quantity = forms.IntegerField(
            label=f"Quantity of {name}",
            min_value=1,
            max_value=MAX_QUANTITY,
            initial=self.navy.quantity(design),
        )
        without = forms.BooleanField(label=f"Leave out {name}", required=False)
        fields = dict(zip(_keys(design), (choice, quantity, without), strict=True))
        if empty_bays(design):
            kinds = [(kind, kind.replace("_", "-").capitalize()) for kind in fighter_types(design)]
            fields[_fighters_key(design)] = forms.ChoiceField(
                label=f"Fighters for the empty bays of {name}",
                choices=[("", "None"), *kinds],
                required=False,
            )
        for key, field in fields.items():
            field.widget.attrs |= {"aria-label": field.label, "id": f"field-{len(self.fields)}"}
            self.fields[key] = field
            # A design that was added after the page was drawn stays as it is.
            if self.is_bound and field.initial:
                self.data.setdefault(key, str(field.initial))  # type: ignore[attr-defined]

    def rows(self) -> Iterator[Row]:
        for design in sorted(self.navy.designs, key=npv):
            choice, quantity, without = (self[key] for key in _keys(design))
            fighters = self[_fighters_key(design)] if empty_bays(design) else None
            filled = self._with_fighters(design)
            warnings = [*self.warnings.get(design.name, ()), *design_warnings(filled)]
            yield Row(DesignDetails(filled), choice, quantity, without, fighters, warnings)

    def _with_fighters(self, design: Design) -> Design:
        """With the kind that was chosen in each of its empty bays."""
        if self.is_bound and (kind := self.cleaned_data.get(_fighters_key(design))):
            return replace(design, fighters=design.fighters + (kind,) * empty_bays(design))
        return design

    def clean_name(self) -> str:
        return _name(self.cleaned_data["name"], "The name")

    def clean(self) -> None:
        """Leaves `corrected`, which is the navy with its rows as they were filled in."""
        designs, quantities = [], {}
        for design in map(self._with_fighters, self.navy.designs):
            class_key, quantity_key, without_key = _keys(design)
            if self.cleaned_data.get(without_key):
                continue
            try:
                designs.append(
                    with_class(design, self.cleaned_data.get(class_key, class_of(design)))
                )
            except BadInput as error:
                for problem in error.problems:
                    self.add_error(class_key, for_the_designer(problem))
                designs.append(design)
            if (quantity := self.cleaned_data.get(quantity_key, 1)) > 1:
                quantities[design.name] = quantity
        name = self.cleaned_data.get("name", self.navy.name)
        self.corrected = replace(
            self.navy, name=name, designs=tuple(designs), quantities=quantities
        )


class ReviewForm(_NavyForm):
    race = forms.ChoiceField(
        label="Race",
        choices=[(race.id, race.name) for race in RACES.values()],
        help_text="If you change it, the ships are read again.",
    )

    def __init__(self, navy: Navy, data: QueryDict | None, *, race_is_fixed: bool) -> None:
        super().__init__(navy, data, {"race": navy.race})
        if race_is_fixed:
            self.fields["race"].disabled, self.fields["race"].help_text = True, ""

    def changes(self) -> dict[str, object]:
        """What was typed, to carry over to another reading of the file."""
        return {key: self[key].data for key in self.changed_data}


class EditForm(_NavyForm):
    motto = forms.CharField(label="Motto", max_length=MAX_MOTTO, required=False)
    description = _Lines(label="Description", max_length=MAX_DESCRIPTION, required=False)
    ship_names = _Lines(
        label="Ship names",
        required=False,
        help_text=f"One a line, up to {MAX_SHIP_NAMES}. A campaign gives them to new ships.",
    )
    doctrine = forms.BooleanField(label="Keep its doctrine", required=False)
    add = forms.MultipleChoiceField(
        label="Designs to add",
        required=False,
        error_messages={"invalid_choice": "A design that you ticked is in your library no longer."},
    )

    def __init__(
        self, navy: Navy, data: QueryDict | None, offered: Mapping[str, Mapping[str, Design]]
    ) -> None:
        """`offered` has the designs that may be added, by their source and then by a key."""
        initial = {
            "motto": navy.motto,
            "description": navy.description,
            "ship_names": "\n".join(navy.ship_names),
            "doctrine": bool(navy.doctrine),
        }
        super().__init__(navy, data, initial)
        self._sources = offered
        self._offered = {key: each for source in offered.values() for key, each in source.items()}
        add: Any = self.fields["add"]
        add.choices = [(key, key) for key in self._offered]
        self.fields[
            "doctrine"
        ].help_text = f"It declares {navy.doctrine}. Without that, it has the nearest to its ships."

    def facts(self) -> dict[str, object]:
        """Of the navy. The boxes for leaving out and adding always start empty."""
        boxes = {field.label for key, field in self.fields.items() if key.startswith("without-")}
        return {label: fact for label, fact in facts_of(self).items() if label not in boxes}

    def additions(self) -> Iterator[tuple[str, list[tuple[str, DesignDetails, bool]], bool]]:
        """Each source, its designs with whether they are ticked, and whether any is."""
        ticked = set(self["add"].value() or ())
        for title, source in self._sources.items():
            boxes = [
                (key, DesignDetails(design), key in ticked)
                for key, design in source.items()
                if key in ticked or design not in self.navy.designs
            ]
            if boxes:
                yield title, boxes, not ticked.isdisjoint(source)

    def clean_ship_names(self) -> str:
        """Still as text, so that a stale form can tell whether it was left alone."""
        lines = [line for line in self.cleaned_data["ship_names"].splitlines() if line.strip()]
        if len(lines) > MAX_SHIP_NAMES:
            raise forms.ValidationError(
                f"A navy may have {MAX_SHIP_NAMES} ship names, and these are {len(lines):,}."
            )
        return "\n".join(dict.fromkeys(_name(line, shown(line)) for line in lines))

    def edited(self) -> tuple[Navy, list[str]]:
        """With notes on the designs that were added."""
        typed = {key: self.cleaned_data[key] for key in ("motto", "description")}
        typed["ship_names"] = tuple(self.cleaned_data["ship_names"].splitlines())
        doctrine = self.navy.doctrine if self.cleaned_data["doctrine"] else None
        added = [self._offered[key] for key in self.cleaned_data["add"]]
        return with_designs(replace(self.corrected, doctrine=doctrine, **typed), added)


def _keys(design: Design) -> tuple[str, str, str]:
    """By name, which means the same ship when the navy has changed or its file is read again."""
    return f"class-{design.name}", f"quantity-{design.name}", f"without-{design.name}"


def _fighters_key(design: Design) -> str:
    return f"fighters-{design.name}"


def _name(typed: str, subject: str) -> str:
    try:
        return Name().read(typed)
    except BadValue as error:
        raise forms.ValidationError(f"{subject} {error}.") from None
