"""The set-up page, for a new campaign and for one in its lobby.

Each preset is a button of the page's one form, so whatever has been typed comes back with it.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec.structs import asdict

from backbone.drawn_from import atomic_when_sent, facts_of, is_current
from backbone.errors import Forbidden, NotFound
from backbone.refusals import refusals_on
from campaign.models import Campaign
from campaign.moderation.timekeeping import set_schedule
from campaign.pages.setup_form import NewCampaignForm, PresetNameForm, SetupForm, values_of
from campaign.services import lobby, starting_points
from campaign.services.access import campaign_for, campaigns_of
from campaign.services.setups import Setup
from campaign.services.starting_points import CAMPAIGN, StartingPoint
from players.authentication import player_of

_LISTED = 20  # earlier campaigns. Any other has a button on its page of rules.
_GONE = "That preset or campaign is not one of yours. It may have been deleted."


@login_required
def create_campaign(request: HttpRequest) -> HttpResponse:
    def create(form: SetupForm) -> Campaign:
        name, play = form.cleaned_data["name"], form.cleaned_data["play"]
        return lobby.create_campaign(player_of(request), name, play=play, **asdict(form.setup))

    return _SetupPage(request, None).answer(create)


@login_required
@atomic_when_sent
def change_options(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = campaign_for(player, slug, lock=request.method == "POST")
    if campaign.moderator_id != player.pk:
        raise Forbidden("Only the campaign's moderator can change its options.")

    def change(form: SetupForm) -> Campaign:
        new = form.setup
        lobby.change_campaign(player, slug, form.cleaned_data["name"], new.options)
        lobby.change_texts(player, slug, description=new.description, house_rules=new.house_rules)
        set_schedule(player, slug, new.schedule, new.time_zone)
        messages.success(request, "The options are saved.")
        return campaign

    return _SetupPage(request, campaign).answer(change)


class _SetupPage:
    def __init__(self, request: HttpRequest, campaign: Campaign | None) -> None:
        self.request, self.player, self.campaign = request, player_of(request), campaign
        self.data = request.POST if request.method == "POST" else None
        asked = request.POST.get("preset", "" if campaign else request.GET.get("preset", ""))
        found = self._find(asked)
        if asked and not found and self.data is None:
            messages.error(request, _GONE)
        # The form holds every value itself, so it can be sent even if its preset has gone.
        self.chosen = found or self._cards()[0]
        self.form, self.naming = self._form(self.data), PresetNameForm(self.data)
        self.facts = facts_of(self.form) if campaign else None
        self.kept: list[str] = []

    def answer(self, save: Callable[[SetupForm], Campaign]) -> HttpResponse:
        form, pressed = self.form, self.request.POST
        form.fields["name"].required = "switch" not in pressed and "save_preset" not in pressed
        self.naming.fields["preset_name"].required = "save_preset" in pressed
        if not (is_current(self.request, form) if self.campaign else form.is_bound):
            return self._draw()
        if "switch" in pressed:
            self._switch(str(pressed["switch"]))
        elif form.is_valid() and self.naming.is_valid():
            with refusals_on(form):
                if campaign := self._save(None if "save_preset" in pressed else save):
                    return redirect(campaign)
        return self._draw()

    def _save(self, save: Callable[[SetupForm], Campaign] | None) -> Campaign | None:
        """The preset, if one is named, and the campaign, if that is asked for: both or neither."""
        name, setup = self.naming.cleaned_data["preset_name"], self.form.setup
        with transaction.atomic():
            saved = starting_points.save_preset(self.player, name, setup) if name else None
            campaign = save(self.form) if save else None
        if saved:
            preset, is_new = saved
            done = "saved" if is_new else "replaced"
            messages.success(self.request, f"Your preset “{preset.title}” is {done}.")
            self.naming = PresetNameForm()
            self._show(preset, self.form.typed_over(self._setup_of(preset)))
        return campaign

    def _switch(self, id: str) -> None:
        typed = self.form.typed_over(self._setup_of(self.chosen))
        if (wanted := self._find(id)) is None:
            messages.error(self.request, _GONE)
        self._show(wanted or self.chosen, typed)

    def _show(self, point: StartingPoint, typed: dict[str, Any]) -> None:
        """The form afresh, with the starting point's values wherever nothing has been typed."""
        values = values_of(self._setup_of(point))
        self.chosen, self.form = point, self._form(None, values | typed)
        self.form.notable = [name for name in typed if name in values]
        self.kept = [str(self.form.fields[name].label) for name in self.form.notable]

    def _form(self, data: Any, shown: dict[str, Any] | None = None) -> SetupForm:
        if self.campaign is None:
            return NewCampaignForm(self._setup_of(self.chosen), data, initial=shown)
        initial = {"name": self.campaign.name} | (shown or {})
        return SetupForm(self._setup_of(self._cards()[0]), data, initial=initial)

    def _setup_of(self, point: StartingPoint) -> Setup:
        """A lobby keeps its own texts and deadlines, unless the starting point has others."""
        new, own = point.setup, Setup.of(self.campaign) if self.campaign else Setup()
        timed = new if new.schedule else own
        return Setup(
            new.options,
            new.description or own.description,
            new.house_rules or own.house_rules,
            timed.schedule,
            timed.time_zone if timed.schedule else self.player.time_zone,
        )

    def _cards(self) -> list[StartingPoint]:
        """Those that everyone has. The first is the one that the page opens with."""
        if self.campaign is None:
            return starting_points.built_in()
        own = StartingPoint("now", "As it stands", "What you last saved.", Setup.of(self.campaign))
        return [own, *starting_points.built_in()]

    def _find(self, id: str) -> StartingPoint | None:
        slug = id.removeprefix(CAMPAIGN)
        if not re.fullmatch(r"[\w-]+", slug):
            return None
        with suppress(NotFound):
            if slug != id:
                return starting_points.from_campaign(self.player, slug)
            card = next((each for each in self._cards() if each.id == id), None)
            return card or starting_points.find_preset(self.player, id)
        return None

    def _draw(self) -> HttpResponse:
        saved, earlier = starting_points.saved_by(self.player), campaigns_of(self.player)
        cards = [*self._cards(), *saved]
        if self.chosen.id.startswith(CAMPAIGN):
            cards.append(self.chosen)
        if self.campaign:
            earlier = earlier.exclude(pk=self.campaign.pk)
        names = earlier.values_list("slug", "name")[:_LISTED]
        context = {
            "campaign": self.campaign,
            "form": self.form,
            "naming": self.naming,
            "facts": self.facts,
            "cards": cards,
            "chosen": self.chosen,
            "kept": self.kept,
            "has_saved": bool(saved),
            "earlier": [(CAMPAIGN + slug, name) for slug, name in names],
        }
        page = "campaign/lobby/options.html" if self.campaign else "campaign/create.html"
        return render(self.request, page, context)
