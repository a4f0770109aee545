"""The form of a fleet list, and the figures that its page adds up."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from msgspec import Struct
from msgspec.structs import astuple, replace

from rulebook.orders.names import MAX_NAME
from rulebook.ships.design import Design
from rulebook.ships.fleetlist import (
    LIST_UNITS,
    MAX_LISTED_SHIPS,
    MAX_POINTS_LIMIT,
    FleetList,
    Squadron,
    task_force_totals,
)
from rulebook.ships.limits import TASK_FORCE, totals
from rulebook.ships.pricing import points_with_fighters
from shipyard.pages.details import DesignDetails


class _Lines(forms.CharField):
    """A blank line keeps its place, so that each name stays with its ship."""

    def to_python(self, value: Any) -> str:
        return "\n".join(str(value or "").rstrip().splitlines())


class Row(Struct):
    study: DesignDetails
    points: int
    counts: str  # what one ship counts toward each of the task force's limits
    quantity: forms.BoundField
    names: forms.BoundField


class Measure(Struct):
    what: str
    total: int
    limit: int

    @property
    def over(self) -> int:
        return max(0, self.total - self.limit)


def labels_of_texts(sent: QueryDict) -> dict[str, str]:
    """By field, for a form whose list is no longer there to say what its fields are."""
    names = (field for field in sent if field.startswith("names."))
    return {"name": "Name"} | {f: f"Names of {f.removeprefix('names.')}" for f in names}


class FleetListForm(forms.Form):
    name = forms.CharField(label="Name", max_length=MAX_NAME)
    points_limit = forms.IntegerField(
        label="Points limit",
        required=False,
        min_value=1,
        max_value=MAX_POINTS_LIMIT,
        widget=forms.NumberInput({"placeholder": "None"}),
    )

    def __init__(self, fleet: FleetList, data: QueryDict | None) -> None:
        initial: dict[str, Any] = {"name": fleet.name, "points_limit": fleet.points_limit}
        for squadron in fleet.squadrons:
            initial[f"quantity.{squadron.design.name}"] = squadron.quantity
            initial[f"names.{squadron.design.name}"] = "\n".join(squadron.names)
        # A design that was added after the page was drawn keeps its ships.
        sent = None if data is None else initial | data.dict()
        super().__init__(sent, initial=initial)
        self.fleet = fleet
        for number, design in enumerate(fleet.designs):
            how_many, called = f"Number of {design.name}", f"Names of {design.name}"
            self.fields[f"quantity.{design.name}"] = forms.IntegerField(
                label=how_many,
                required=False,
                min_value=0,
                max_value=MAX_LISTED_SHIPS,
                widget=forms.NumberInput({"id": f"quantity-{number}", "aria-label": how_many}),
            )
            self.fields[f"names.{design.name}"] = _Lines(
                label=called,
                required=False,
                max_length=MAX_LISTED_SHIPS * (MAX_NAME + 2),
                widget=forms.Textarea(
                    {
                        "id": f"names-{number}",
                        "aria-label": called,
                        "rows": 2,
                        "placeholder": "Names, one to a line",
                    }
                ),
            )

    def clean(self) -> None:
        """A lower quantity drops only names that the navy gave, which it can give again."""
        for design in self.fleet.designs:
            field = f"names.{design.name}"
            names = self.cleaned_data.get(field, "").splitlines()
            if f"quantity.{design.name}" not in self.cleaned_data:
                continue
            quantity = self.cleaned_data[f"quantity.{design.name}"] or 0
            given = set(self.initial[field].splitlines()) & set(self.fleet.ship_names)
            if spare := [name for name in names[quantity:] if name.strip() and name not in given]:
                self.add_error(
                    field,
                    f"There are more names than the quantity of {quantity}."
                    f" Delete {', '.join(spare)}, or raise the quantity.",
                )

    def typed(self) -> FleetList:
        """As it was sent. A field that could not be read counts as blank."""
        if not self.is_bound:
            return self.fleet
        self.is_valid()
        values = self.cleaned_data
        squadrons = tuple(
            Squadron(
                design,
                values.get(f"quantity.{design.name}") or 0,
                tuple(values.get(f"names.{design.name}", "").splitlines()),
            )
            for design in self.fleet.designs
        )
        name, limit = values.get("name", ""), values.get("points_limit")
        return replace(self.fleet, name=name, points_limit=limit, squadrons=squadrons)

    def rows(self) -> Sequence[Row]:
        return [self._row(design) for design in self.fleet.designs]

    def _row(self, design: Design) -> Row:
        points = points_with_fighters(design)
        counts = " ".join(map(str, astuple(totals([(design, points)]))))
        fields = self[f"quantity.{design.name}"], self[f"names.{design.name}"]
        return Row(DesignDetails(design), points, counts, *fields)

    def measures(self) -> Sequence[Measure]:
        found = astuple(task_force_totals(self.typed()))
        return list(map(Measure, LIST_UNITS, found, astuple(TASK_FORCE)))
