"""The form of each of the moderator's actions, drawn from its declaration."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, get_args, get_origin

from django import forms
from msgspec import UNSET, Meta, structs

from campaign.moderation import overview
from campaign.moderation.actions import Action, ChangeSystem, Control, OnPage
from campaign.services.reports import SeatStatus
from players.models import User
from players.time_zones import time_zones
from rulebook.orders.terms import plain_dashes
from rulebook.ships.classes import class_of
from rulebook.ships.design import Design
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.roll import navies
from rulebook.strategy.chart import BODY_NAMES, Body
from rulebook.strategy.modes import mode_of
from rulebook.strategy.state import State

_AS_IT_IS, _NOBODY = ("", "As it is"), "-"
_YARDS = [_AS_IT_IS, ("true", "A yard"), ("false", "No yard")]

DesignChoices = Sequence[tuple[str, list[tuple[str, str]]]]  # under headings


def design_choices(state: State) -> DesignChoices:
    """Every design of which ships can be added. It holds every faction's secrets."""
    shelves: dict[str, Iterable[Design]] = {}
    for tag, faction in state.factions.items():
        navy = faction.stock_list()
        users = [other.tag for other in state.factions.values() if other.navy == faction.navy]
        shelves[f"{navy.name} ({', '.join(users)})"] = state.navy_designs(faction)
        added = faction.office.issued | faction.office.own | faction.office.prizes
        shelves[f"For {tag}"] = added.values()
    barred = () if mode_of(state.options).has_economy else ("base", "mothership")
    return [
        (heading, choices)
        for heading, designs in shelves.items()
        if (choices := [_design_choice(each) for each in designs if each.role not in barred])
    ]


def _design_choice(design: Design) -> tuple[str, str]:
    return (
        design.name,
        f"{design.name} ({class_of(design)}, {points_with_fighters(design)} points in all)",
    )


def form_for(
    action: type[Action],
    seats: Sequence[SeatStatus] = (),
    data: Any = None,
    designs: DesignChoices = (),
    **initial: object,
) -> forms.Form:
    form = forms.Form(data, initial=initial, auto_id=f"{action.tag()}-%s")
    for field in structs.fields(action):
        form.fields[field.name] = _form_field(field.type, seats, designs)
    return form


def filled_in(action: type[Action], form: forms.Form, moderator: User, slug: str) -> Action:
    """What a valid form asks for."""
    if action is ChangeSystem:
        return _system_change(form.cleaned_data, moderator, slug)
    return action(**form.cleaned_data)


class ShipIdsField(forms.CharField):
    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\s,;]+", plain_dashes(super().clean(value)).upper()))


class HexField(forms.RegexField):
    def __init__(self, required: bool = True) -> None:
        wrong = {"invalid": "A hex is its four digits on the map, such as 0507."}
        super().__init__(r"^[0-9]{4}$", required=required, error_messages=wrong)
        self.widget.attrs["placeholder"] = "0507"

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        return typed.strip().zfill(4) if typed else ""


def bodies_field() -> forms.Field:
    choices = [(body, name.capitalize()) for body, name in BODY_NAMES.items()]
    return forms.MultipleChoiceField(
        choices=choices, required=False, widget=forms.CheckboxSelectMultiple
    )


def bodies_ticked(ticked: Sequence[Body], had: Sequence[Body]) -> tuple[Body, ...]:
    """A box stands for every body of its kind, so a system keeps both of its two giants."""
    return (*(body for body in had if body in ticked), *(b for b in ticked if b not in had))


def holder_of(seat: SeatStatus) -> str:
    return "the computer" if seat.computer else seat.player or "open seat"


def _form_field(
    annotation: Any, seats: Sequence[SeatStatus], designs: DesignChoices
) -> forms.Field:
    kind, *notes = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    shown = next((note for note in notes if isinstance(note, OnPage)), OnPage())
    bounds = next((n for n in notes if isinstance(n, Meta)), Meta(ge=shown.least, le=shown.most))
    if shown.control:
        field = _control(shown.control, seats, designs)
    else:
        field = _plain_field(kind, shown, bounds)
    field.label, field.help_text, field.initial = shown.label, shown.help, shown.initial
    return field


def _plain_field(kind: object, shown: OnPage, bounds: Any) -> forms.Field:
    if kind is bool:
        return forms.BooleanField(required=False)
    if kind is int:
        return forms.IntegerField(min_value=bounds.ge, max_value=bounds.le)
    box = forms.Textarea({"rows": shown.rows}) if shown.rows > 1 else None
    return forms.CharField(required=not shown.optional, max_length=shown.most, widget=box)


def _control(control: Control, seats: Sequence[SeatStatus], designs: DesignChoices) -> forms.Field:
    factions = [(seat.tag, f"{seat.tag}: {seat.name} ({holder_of(seat)})") for seat in seats]
    match control:
        case "faction":
            # None is chosen to begin with, or a slip would unseat the first player.
            return forms.ChoiceField(choices=[("", "Choose one"), *factions])
        case "owner":
            owners = [_AS_IT_IS, (_NOBODY, "Nobody"), *factions]
            return forms.ChoiceField(choices=owners, required=False)
        case "computer's seat":
            vacant = [(s.tag, f"{s.tag}: {s.name}") for s in seats if s.computer or not s.player]
            # The service says what is wrong with a seat that has just been taken.
            choices = [("", "A faction in free space"), *vacant]
            return forms.CharField(widget=forms.Select(choices=choices), required=False)
        case "navy":
            stock = [(navy.id, navy.name) for navy in navies().values()]
            return forms.ChoiceField(choices=[("", "The usual one"), *stock], required=False)
        case "hex":
            return HexField()
        case "bodies":
            return bodies_field()
        case "yard":
            return forms.NullBooleanField(widget=forms.Select(choices=_YARDS), required=False)
        case "design":
            # The ruling says what is wrong with a design, such as that it is another faction's.
            return forms.CharField(widget=forms.Select(choices=[("", "Choose one"), *designs]))
        case "time zone":
            return forms.CharField(widget=forms.Select(choices=time_zones()))
        case "ship ids":
            return ShipIdsField(max_length=2000)
        case "hidden":
            return forms.IntegerField(widget=forms.HiddenInput)


def _system_change(typed: dict[str, Any], moderator: User, slug: str) -> ChangeSystem:
    system = overview.whole_state(moderator, slug).systems.get(typed["hex"])
    return ChangeSystem(
        hex=typed["hex"],
        bodies=bodies_ticked(typed["bodies"], system.bodies if system else ()),
        yard=typed["yard"],
        owner=None if typed["owner"] == _NOBODY else typed["owner"] or UNSET,
    )
