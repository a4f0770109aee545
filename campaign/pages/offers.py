"""The page on which an offer to one rival is put together (C46)."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from backbone.drawn_from import atomic_when_sent, is_current
from backbone.errors import NotFound
from backbone.refusals import refusals_on
from campaign.pages.moderation_forms import ShipIdsField
from campaign.pages.roster import status_context
from campaign.services import orders
from campaign.services.access import faction_for, report_for
from campaign.services.messages import conversation_path
from campaign.services.reports import status_of
from players.authentication import player_of
from rulebook.orders.bargains import ALLIANCE, MAPS, NOTHING, MakeOffer
from rulebook.orders.terms import TERMS, quoted
from rulebook.strategy.bargains import LONGEST_TRUCE, OFFERS_A_TURN
from rulebook.strategy.fleets import ship_points
from rulebook.strategy.modes import mode_of
from rulebook.strategy.report.details import worth
from rulebook.strategy.view import View
from rulebook.terms import ShipId, Tag


class Ticks(forms.MultipleChoiceField):
    """The rules say what is wrong with a ship or a system that has gone since it was ticked."""

    def __init__(self, label: str, choices: list[Any]) -> None:
        widget = forms.CheckboxSelectMultiple
        super().__init__(label=label, choices=choices, required=False, widget=widget)

    def valid_value(self, value: str) -> bool:
        return True


class OfferForm(forms.Form):
    """It has only the fields that can be part of a bargain between these two."""

    def __init__(self, view: View, other: Tag, data: Any = None) -> None:
        super().__init__(data)
        self._other, own = other, view.faction
        if view.options.bargains:
            self._add_side(view, "give", own.tag, other not in own.maps_shown_to)
            self._add_side(view, "ask", other, other not in own.maps_shown_by)
        if view.options.bargains and other not in view.allies:
            is_partner = other in own.partners
            self.fields["truce"] = forms.IntegerField(
                label="Turns of truce",
                min_value=0,
                max_value=LONGEST_TRUCE,
                required=False,
                help_text="Neither of you can break it, and then it ends by itself."
                + ("" if is_partner else f" You have no truce with {other}, so a trade needs one."),
            )
        teams = [banner.team for banner in view.factions if banner.tag in (own.tag, other)]
        if view.options.alliances and not any(teams):
            self.fields["alliance"] = forms.BooleanField(
                label="An alliance",
                required=False,
                help_text="It is for good. You share maps and win together, and everyone is told.",
            )

    def _add_side(self, view: View, side: str, giver: Tag, may_show_maps: bool) -> None:
        fields: dict[str, forms.Field] = {}
        if mode_of(view.options).has_economy:
            fields["rp"] = forms.IntegerField(
                label="RP", min_value=0, max_value=999_999, required=False
            )
        held = (system for system in view.systems if system.owner == giver)
        if systems := sorted((s.name, f"{s.name} ({worth(view, s)})") for s in held):
            fields["systems"] = Ticks("Systems", systems)
        if side == "give":
            fields["ships"] = Ticks("Ships", _ships_to_give(view, self._other))
        else:
            help = "Their ids, as you know them from battle or have been told."
            fields["ships"] = ShipIdsField(
                label="Ships", required=False, max_length=400, help_text=help
            )
        if may_show_maps and self._other not in view.allies:
            fields["maps"] = forms.BooleanField(label="Maps, while the truce lasts", required=False)
        self.fields |= {f"{side}_{name}": field for name, field in fields.items()}

    def part(self, side: str) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.rpartition("_")[0] == side]

    def clean(self) -> None:
        for side in ("give", "ask"):
            for id in self.cleaned_data.get(f"{side}_ships", ()):
                if not re.fullmatch(TERMS["ship"].pattern, id):
                    raise forms.ValidationError(f'"{id[:20]}" is not the id of a ship.')

    def order(self) -> MakeOffer:
        typed = self.cleaned_data
        pact = [f"{typed['truce']} TURNS OF TRUCE"] if typed.get("truce") else []
        pact += [ALLIANCE] if typed.get("alliance") else []
        goods = (*self._items("give"), *pact)
        return MakeOffer(goods or (NOTHING,), self._other, self._items("ask"))

    def _items(self, side: str) -> tuple[str, ...]:
        typed = {name.removeprefix(f"{side}_"): value for name, value in self.cleaned_data.items()}
        return (
            *([f"{typed['rp']} RP"] if typed.get("rp") else []),
            *(quoted(" ".join(name.split())) for name in typed.get("systems", ())),
            *typed.get("ships", ()),
            *([MAPS] if typed.get("maps") else []),
        )


def _ships_to_give(view: View, taker: Tag) -> list[tuple[str, list[tuple[ShipId, str]]]]:
    """By fleet, those that are where they can change hands."""
    places = {s.hex for s in view.systems if s.owner in (view.faction.tag, taker)} - view.locked
    return [
        (f"{fleet.name}, at {view.place_name(fleet.hex)}", ships)
        for fleet in view.fleets
        if fleet.hex in places
        if (
            ships := [
                (s.id, f"{s.id} {s.name} ({s.design}, {ship_points(s, view.designs)} points)")
                for s in fleet.ships
                if view.designs[s.design].role not in ("base", "mothership")
            ]
        )
    ]


@login_required
@never_cache
@atomic_when_sent
def make_offer(request: HttpRequest, slug: str, tag: Tag) -> HttpResponse:
    player, is_sent = player_of(request), request.method == "POST"
    faction = faction_for(player, slug, lock=is_sent)
    view, context = (
        report_for(faction).view,
        status_context(status_of(faction.campaign, player), player),
    )
    rival = next((p for p in context["places"] if p.seat.tag == tag and not p.yours), None)
    if rival is None:
        raise NotFound("This campaign has no such rival.")
    form, facts = OfferForm(view, tag, request.POST if is_sent else None), {"The turn": view.turn}
    if is_current(request, form, facts=facts) and form.is_valid():
        with refusals_on(form):
            messages.success(request, orders.send_one(player, slug, str(form.order())))
            return redirect(conversation_path(slug, tag))
    sides = [
        ("You give", form.part("give")),
        (f"{tag} gives", form.part("ask")),
        ("", form.part("")),
    ]
    context |= {"form": form, "sides": sides, "facts": facts, "rival": rival, "view": view}
    context["offers_left"] = OFFERS_A_TURN - view.faction.offers_sent
    return render(request, "campaign/offer.html", context)
