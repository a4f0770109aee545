"""Before the start: the map and its editor, starting assets, deadlines, and open games."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.errors import NotFound, Refused
from campaign import pictures
from campaign.models import Campaign
from campaign.moderation import set_up
from campaign.moderation.actions import SetSchedule
from campaign.pages.forms import refusals_on
from campaign.pages.lobby import refusals_as_messages
from campaign.pages.moderation_forms import HexField, bodies_field, bodies_ticked, form_for
from campaign.services.access import factions_of
from campaign.services.lobby import lobby_of
from players.authentication import player_of
from players.models import User
from rulebook.files.documents import MAX_DOCUMENT_BYTES
from rulebook.orders.names import MAX_NAME
from rulebook.strategy.chart import Star
from rulebook.strategy.chartfile import chart_as_csv
from rulebook.strategy.founding import Endowment
from rulebook.strategy.hexes import is_hex


class TermsForm(forms.Form):
    is_open = forms.BooleanField(
        label="Open to all", required=False, help_text="Any player on this server may take a seat."
    )
    moderated = forms.BooleanField(
        required=False,
        help_text="If not, your part ends once you start it, and the clocks run the rest.",
    )


class SystemForm(forms.Form):
    hex = HexField()
    name = forms.CharField(
        max_length=MAX_NAME, required=False, help_text="Clear it to empty the hex."
    )
    bodies = bodies_field()
    home = forms.BooleanField(label="A home system", required=False)


class EndowmentForm(forms.Form):
    tag = forms.CharField(widget=forms.HiddenInput)
    home = HexField(required=False)
    rp = forms.IntegerField(label="RP", min_value=100, max_value=10_000, required=False)
    yard = forms.NullBooleanField(required=False)
    mothership = forms.NullBooleanField(required=False)


@login_required
def terms(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = lobby_of(player, slug)
    data = request.POST if request.method == "POST" else None
    form = TermsForm(data, initial={"is_open": campaign.is_open, "moderated": campaign.moderated})
    zone = campaign.time_zone if campaign.schedule else player.time_zone
    clock = form_for(SetSchedule, data=data, hours=campaign.schedule, time_zone=zone)
    if form.is_valid() and clock.is_valid():
        with refusals_on(clock):
            SetSchedule(**clock.cleaned_data).carry_out(player, slug)
            set_up.set_terms(player, slug, **form.cleaned_data)
            return redirect(campaign)
    context = {"campaign": campaign, "form": form, "clock": clock}
    return render(request, "campaign/desk/terms.html", context)


@login_required
@never_cache
def chart(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = set_up.drawing_table(player, slug, lock=False)
    form = _system_form(request, campaign)
    if form.is_valid():
        with refusals_on(form):
            edit = form.cleaned_data
            star = _star_at(campaign, edit["hex"])
            edit["bodies"] = " ".join(bodies_ticked(edit["bodies"], star.bodies if star else ()))
            set_up.edit_system(player, slug, set_up.SystemEdit(**edit))
            return redirect("campaign:chart", slug)
    typed = str(form["hex"].value())
    chosen = typed if is_hex(typed) else None
    drawn = campaign.chart and pictures.chart_to_edit(campaign.chart, chosen, campaign.options)
    context = {"campaign": campaign, "form": form, "map": drawn, "factions": factions_of(campaign)}
    return render(request, "campaign/desk/chart.html", context)


def _star_at(campaign: Campaign, hex: str) -> Star | None:
    stars = campaign.chart.stars if campaign.chart else ()
    return next((star for star in stars if star.hex == hex), None)


def _system_form(request: HttpRequest, campaign: Campaign) -> SystemForm:
    if request.method == "POST":
        return SystemForm(request.POST)
    hex, chart = request.GET.get("hex", "")[:4], campaign.chart
    star = _star_at(campaign, hex)
    if chart is None or star is None:
        return SystemForm(initial={"hex": hex})
    home = hex in chart.homes
    return SystemForm(initial={"hex": hex, "name": star.name, "bodies": star.bodies, "home": home})


@login_required
@require_POST
def change_chart(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    with refusals_as_messages(request):
        if "reroll" in request.POST:
            set_up.reroll(player, slug)
        elif "discard" in request.POST:
            set_up.discard(player, slug)
        elif "tag" in request.POST:
            _endow(player, slug, EndowmentForm(request.POST))
            messages.success(request, "The faction's start is saved.")
        elif file := request.FILES.get("file"):
            set_up.upload(player, slug, file.read(MAX_DOCUMENT_BYTES + 1))
        else:
            raise Refused("Choose a file first.")
    return redirect("campaign:chart", slug)


def _endow(player: User, slug: str, form: EndowmentForm) -> None:
    if not form.is_valid():
        raise Refused(
            " ".join(f"{form[name].label}: {why[0]}" for name, why in form.errors.items())
        )
    values = form.cleaned_data
    set_up.endow(player, slug, values.pop("tag"), values.pop("home"), Endowment(**values))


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


@login_required
@require_POST
def join(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(set_up.join(player_of(request), slug))
