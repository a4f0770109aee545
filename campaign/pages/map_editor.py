"""The map editor, with the form for how each faction starts."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.drawn_from import Facts, atomic_when_sent, facts_of, is_current, refuse_if_stale
from backbone.errors import NotFound, Refused
from backbone.refusals import refusals_as_messages, refusals_on
from campaign import pictures
from campaign.models import Campaign, Faction
from campaign.moderation import map_editor, set_up
from campaign.pages.forms import team_field
from campaign.pages.moderation_forms import HexField, bodies_field, bodies_ticked
from campaign.services.access import factions_of
from campaign.services.lobby import set_teams
from players.authentication import player_of
from rulebook.errors import BadInput
from rulebook.files.documents import MAX_DOCUMENT_BYTES
from rulebook.orders.names import MAX_NAME
from rulebook.strategy.chartfile import chart_as_csv, read_hex
from rulebook.strategy.founding import Endowment
from rulebook.terms import Tag


class SystemForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME)
    bodies = bodies_field()
    home = forms.BooleanField(label="A home system", required=False)


class MoveForm(forms.Form):
    to = HexField()


class StartForm(forms.Form):
    """One faction's row."""

    def __init__(self, campaign: Campaign, faction: Faction, data: Any) -> None:
        self.tag, endowment, chart = faction.tag, faction.endowment, campaign.chart
        initial = {"home": faction.home, "rp": endowment.rp}
        initial |= {name: _choice(getattr(endowment, name)) for name in ("yard", "mothership")}
        super().__init__(data, initial=initial, prefix=faction.tag)
        self.fields["team"] = team_field(faction)
        homes = [(s.hex, s.name) for s in chart.stars if s.hex in chart.homes] if chart else []
        self.fields["home"] = forms.ChoiceField(choices=[("", "Any home"), *homes])
        if not campaign.options.resource_free:
            self.fields["rp"] = forms.IntegerField(min_value=100, max_value=10_000)
            self.fields["rp"].widget.attrs["placeholder"] = f"{campaign.options.starting_rp} RP"
            for name in ("yard", "mothership"):
                usual = ("", f"{name.capitalize()}: as set")
                choices = [usual, ("true", f"With a {name}"), ("false", f"No {name}")]
                self.fields[name] = forms.ChoiceField(choices=choices)
        for name, field in self.fields.items():
            field.required = False
            field.label = _START_LABELS[name].format(faction.tag)
            field.widget.attrs["aria-label"] = field.label

    def start(self) -> set_up.Start:
        given = self.cleaned_data
        yard, mothership = (_CHOSEN.get(given.get(name, "")) for name in ("yard", "mothership"))
        return set_up.Start(given["home"], Endowment(given.get("rp"), yard, mothership))


_CHOSEN = {"true": True, "false": False}
_START_LABELS = {
    "team": "Team of {}",
    "home": "Home of {}",
    "rp": "Starting RP of {}",
    "yard": "Yard for {}",
    "mothership": "Mothership for {}",
}


def _choice(value: bool | None) -> str:
    return "" if value is None else str(value).lower()


@login_required
@never_cache
@atomic_when_sent
def chart(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = set_up.drawing_table(player, slug, lock=request.method == "POST")
    hex, asked = _chosen_hex(request), request.POST.get("do")
    star = map_editor.star_at(campaign, hex)

    def sent(name: str) -> Any:
        return request.POST if asked == name else None

    home = campaign.chart is not None and hex in campaign.chart.homes
    initial = {"name": star.name, "bodies": star.bodies, "home": home} if star else {}
    # The hex is in the fields' ids, so that the browser carries no typing over to another hex.
    system = SystemForm(sent("system"), initial=initial, auto_id=f"%s-{hex}")
    move = MoveForm(sent("move"))
    starts = [StartForm(campaign, faction, sent("starts")) for faction in factions_of(campaign)]
    at_the_hex = {f"The system at {hex}": star and star.name}

    if is_current(request, system) and system.is_valid():
        with refusals_on(system):
            edit = system.cleaned_data
            bodies = " ".join(bodies_ticked(edit["bodies"], star.bodies if star else ()))
            change = map_editor.SystemEdit(hex, edit["name"], bodies, edit["home"])
            map_editor.edit_system(player, slug, change)
            return _back_to_the_map(slug, hex)
    if is_current(request, move, facts=at_the_hex) and move.is_valid():
        with refusals_on(move):
            map_editor.move_system(player, slug, hex, move.cleaned_data["to"])
            return _back_to_the_map(slug, move.cleaned_data["to"])
    if starts and is_current(request, *starts) and all(row.is_valid() for row in starts):
        with refusals_on(starts[0]), transaction.atomic():
            set_teams(player, slug, {Tag(row.tag): row.cleaned_data["team"] for row in starts})
            set_up.endow(player, slug, {Tag(row.tag): row.start() for row in starts})
            messages.success(request, "The factions' starts are saved.")
            return redirect("campaign:chart", slug)

    homes = {faction.home: faction.tag for faction in factions_of(campaign)}
    drawn = campaign.chart and pictures.chart_to_edit(campaign.chart, hex, homes, campaign.options)
    context = {
        "campaign": campaign,
        "map": drawn,
        "hex": hex,
        "star": star,
        "form": system,
        "move": move,
        "starts": starts,
        "last_change": map_editor.last_change(campaign),
        "facts": {
            "map": _map_facts(campaign),
            "system": facts_of(system),
            "hex": at_the_hex,
            "starts": facts_of(*starts),
        },
    }
    return render(request, "campaign/desk/chart.html", context)


def _chosen_hex(request: HttpRequest) -> str:
    if typed := request.GET.get("hex", "").strip():
        try:
            return read_hex(typed)
        except BadInput as bad:
            messages.error(request, f"{bad}.")
    return ""


def _map_facts(campaign: Campaign) -> Facts:
    return {"The map": [campaign.chart]}


def _back_to_the_map(slug: str, hex: str) -> HttpResponse:
    return redirect(f"{reverse('campaign:chart', args=[slug])}?hex={hex}#map")


@login_required
@require_POST
@atomic_when_sent
def change_chart(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    with refusals_as_messages(request):
        refuse_if_stale(request, _map_facts(set_up.drawing_table(player, slug)))
        if "reroll" in request.POST:
            map_editor.reroll(player, slug)
        elif "discard" in request.POST:
            map_editor.discard(player, slug)
        elif "undo" in request.POST:
            messages.success(request, f"You have undone {map_editor.undo(player, slug)}.")
        elif hex := request.POST.get("remove"):
            map_editor.remove_system(player, slug, hex)
            return _back_to_the_map(slug, read_hex(hex))
        elif file := request.FILES.get("file"):
            map_editor.upload(player, slug, file.read(MAX_DOCUMENT_BYTES + 1))
        else:
            raise Refused("Choose a file first.")
    return redirect("campaign:chart", slug)


@login_required
@never_cache
def chart_file(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = set_up.drawing_table(player_of(request), slug, lock=False)
    if campaign.chart is None:
        raise NotFound("This campaign has no map yet.")
    # The byte-order mark tells Excel that the names are UTF-8.
    return HttpResponse(
        chart_as_csv(campaign.chart).encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{slug}.csv"'},
    )
