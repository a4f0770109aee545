"""Starting a skirmish."""

from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import urlencode

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from backbone.errors import Refused
from backbone.options_form import OptionsForm
from backbone.refusals import refusals_as_messages
from players.authentication import player_of
from players.models import User
from rulebook.errors import BadInput
from rulebook.files.documents import MAX_DOCUMENT_BYTES, source_text
from rulebook.ships.limits import TASK_FORCE
from rulebook.terms import Tag
from shipyard.fleet_sources import is_list, own_choices, source, stock_choices
from tactical.services.discarding import discard
from tactical.services.skirmish_fleets import FleetOrder
from tactical.services.skirmishes import (
    LEAST_POINTS,
    TAGS,
    Skirmish,
    start_scenario,
    start_skirmish,
)


class ScenarioForm(forms.Form):
    """An uploaded file lands in the text box, so that its faults can be mended on the page."""

    file = forms.FileField(label="Scenario file", required=False)
    text = forms.CharField(
        label="Or its text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "wrap": "off"}),
    )


class FleetsForm(forms.Form):
    """Where each side's ships come from."""

    def __init__(self, user: User, data: QueryDict | None, own: str) -> None:
        super().__init__(data, prefix="fleet", initial={TAGS[0]: own})
        choices = [("", "A stock fleet of its race"), *own_choices(user), *stock_choices()]
        labels = ["Your fleet", "The computer's fleet", "A third side's", "A fourth side's"]
        for tag, label in zip(TAGS, labels, strict=True):
            field = forms.ChoiceField(label=f"{label} ({tag})", choices=choices, required=False)
            field.error_messages["invalid_choice"] = "That is no longer in your library."
            self.fields[tag] = field

    def orders(self) -> dict[Tag, FleetOrder]:
        return {Tag(tag): FleetOrder(key) for tag, key in self.cleaned_data.items() if key}


@login_required
@require_POST
def quick_skirmish(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        return redirect(start_skirmish(player_of(request), Skirmish()))
    return redirect("home")


@login_required
def new_skirmish(request: HttpRequest) -> HttpResponse:
    data = request.POST.copy() if request.method == "POST" else None
    player, own = player_of(request), request.GET.get("fleet", "")
    options = _options_form(data)
    fleets = FleetsForm(player, data, own)
    problems: list[str] = []
    if data is not None:
        try:
            if upload := request.FILES.get("file"):
                data["text"] = source_text(upload.read(MAX_DOCUMENT_BYTES + 1))
            if options.is_valid() and fleets.is_valid():
                skirmish = replace(options.value, fleets=fleets.orders())
                if options.cleaned_data["points"] is None:
                    points = _points_for(player, skirmish.fleets.values())
                    skirmish = replace(skirmish, points=points)
                return redirect(_start(player, data.get("text", ""), skirmish))
        except BadInput as refusal:
            if upload or data.get("text", "").strip():
                problems = list(refusal.problems)
            else:
                options.add_error(None, forms.ValidationError(list(refusal.problems)))
        except Refused as refusal:
            options.add_error(None, refusal.message)
    context = {
        "options": options,
        "rules_are_wrong": any(field.errors for field in options.fieldsets[1].fields),
        "fleets": fleets,
        "scenario": ScenarioForm(data),
        "problems": problems,
    }
    return render(request, "tactical/skirmish.html", context, status=200 if data is None else 400)


def _options_form(data: QueryDict | None) -> OptionsForm[Skirmish]:
    """Points starts blank, so that a number in it is always one that the player meant."""
    form = OptionsForm(Skirmish(), data, exclude=["fleets"])
    points = form.fields["points"]
    form["points"].help_text += f" If blank, the largest fleet list's, or else {points.initial}."
    points.initial, points.widget.attrs["placeholder"] = None, "Automatic"
    return form


def _points_for(user: User, orders: Iterable[FleetOrder]) -> int:
    """The size of the largest fleet list that was chosen, as far as a skirmish allows."""
    sizes = []
    for order in orders:
        with suppress(Refused):
            if is_list(order.navy):
                fleet = source(user, order.navy)
                sizes.append(max(fleet.points, fleet.points_limit or 0, LEAST_POINTS))
    return min(max(sizes, default=Skirmish().points), TASK_FORCE.points)


@login_required
@require_POST
def discard_skirmish(request: HttpRequest, slug: str) -> HttpResponse:
    discard(player_of(request), slug)
    messages.success(request, "The skirmish is discarded.")
    return redirect("/")


def _start(user: User, scenario: str, skirmish: Skirmish) -> str:
    """The address to go on to. One who is to pick ships begins with the fleet that they chose."""
    if scenario.strip():
        return start_scenario(user, scenario.encode(), skirmish).get_absolute_url()
    address, own = start_skirmish(user, skirmish).get_absolute_url(), skirmish.fleets.get(TAGS[0])
    return f"{address}?{urlencode({'own': own.navy})}" if own and skirmish.pick_fleets else address
