"""A campaign's drawing office: doctrine, designs, approval, and the fleets' sheets to print."""

from typing import Any, get_args
from urllib.parse import urlencode

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from msgspec.structs import asdict

from backbone.drawn_from import refuse_if_stale
from backbone.errors import Conflict, NotFound, Refused
from campaign.services import designs, reports
from campaign.services.access import campaign_for, factions_of
from campaign.services.design_names import Opened
from players.authentication import player_of
from players.models import User
from rulebook.errors import BadInput
from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.ships.doctrine import Doctrine, Family
from rulebook.ships.races import RACES
from rulebook.ships.regulations import MAX_DESIGNS
from rulebook.ships.track import HULL_GRADES
from rulebook.ships.writing import as_json, as_table
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.register import Entry
from rulebook.strategy.view import View
from rulebook.terms import Tag
from shipyard import library
from shipyard.downloads import designs_response, pack_response, wants_clean
from shipyard.files import File, version_of
from shipyard.navies import saved_navies
from shipyard.pages.designer import Commission, designer, tell, uploads
from shipyard.pages.details import DesignDetails
from shipyard.pages.stores import starter
from shipyard.sheets import design_display

_SHELVES = {
    "waiting": "Awaiting approval",
    "refused": "Refused",
    "ruled out": "Ruled out",
    "own": "Your own designs",
    "moderator": "Added by the moderator",
    "stock": "Stock designs",
    "rival": "Met in battle",
}


class DoctrineForm(forms.Form):
    hull = forms.ChoiceField(
        label="Hulls",
        choices=[(g, f"{g.capitalize()}: {share}% of mass") for g, share in HULL_GRADES.items()],
    )
    screens = forms.BooleanField(label="We use screens", required=False)
    armour = forms.BooleanField(label="We use armour", required=False)
    primary = forms.MultipleChoiceField(
        label="Primary weapons",
        choices=[(family, family.capitalize()) for family in get_args(Family)],
        widget=forms.CheckboxSelectMultiple,
        help_text="One or two. They are at least half of each warship's weapon mass.",
    )

    def doctrine(self) -> Doctrine:
        if not self.is_valid() or len(primary := set(self.cleaned_data["primary"])) > 2:
            raise BadInput("choose a hull strength, and one or two primary weapons (C24)")
        ordered = tuple(family for family in get_args(Family) if family in primary)
        return Doctrine(**self.cleaned_data | {"primary": ordered})


@login_required
@never_cache
def drawing_office(request: HttpRequest, slug: str) -> HttpResponse:
    player, problems = player_of(request), []
    if request.method == "POST":
        try:
            tell(request, _act(request, player, slug))
            return redirect("campaign:designs", slug)
        except BadInput as error:
            problems = error.problems
        except (Conflict, NotFound, Refused) as error:
            problems = [error.message]
            if reason := request.POST.get("reason"):  # Its row may be gone, as after a renaming.
                problems.append(f"You had written: {reason}")
    context = _office_context(request, player, slug) | {"problems": problems}
    return render(request, "campaign/designs/page.html", context, status=400 if problems else 200)


def _act(request: HttpRequest, player: User, slug: str) -> list[str]:
    sent, name = request.POST, request.POST.get("name", "")
    match action := sent.get("action"):
        case "doctrine":
            refuse_if_stale(request, {"The doctrine": designs.dossier(player, slug).doctrine})
            return designs.declare_doctrine(player, slug, DoctrineForm(sent).doctrine())
        case "submit":
            return designs.submit_files(player, slug, _chosen_files(request, player)).notes
        case "issue":
            to = Tag(sent.get("to", ""))
            return designs.issue_files(player, slug, _chosen_files(request, player), to).notes
        case "rename":
            return designs.rename(player, slug, name, sent.get("new_name", ""))
        case "withdraw":
            approved = "version" in sent and not _as_shown(request, slug).is_unapproved
            return designs.withdraw(player, slug, name, approved=approved)
        case "save":
            return list(map(str, library.shelve(player, [_entry(player, slug, sent).design])))
        case "approve" | "refuse":
            tag, reason = Tag(sent.get("faction", "")), sent.get("reason", "")
            version = sent.get("version", "")
            designs.judge(player, slug, tag, name, action == "approve", reason, version)
            return [f"You have {action}d {name}."]
    raise Refused


def _as_shown(request: HttpRequest, slug: str) -> Entry:
    entry = _entry(player_of(request), slug, request.POST)
    if request.POST.get("version") != version_of(entry.design):
        raise Conflict(f"{entry.design.name} has changed since you saw it. Look at it again first.")
    return entry


def _chosen_files(request: HttpRequest, player: User) -> list[File]:
    """What was uploaded, and what was ticked in the library."""
    ticked = request.POST.getlist("design")
    chosen = [each.design for each in library.blueprints(player) if str(each.pk) in ticked]
    navies = (each for each in saved_navies(player) if str(each.pk) in request.POST.getlist("navy"))
    chosen += [design for saved in navies for design in saved.navy.designs]
    return uploads(request) + ([File("", as_json(chosen).encode())] if chosen else [])


def _race(known: designs.Dossier) -> str:
    return next(entry.design.race for entry in known.entries if entry.faction == known.you)


def _brief(known: designs.Dossier) -> str:
    race = RACES[_race(known)]
    if race.doctrine:
        return f"Every {race.name} warship has {race.doctrine.words}."
    return f"Your doctrine: {known.doctrine}."


def _office_context(request: HttpRequest, player: User, slug: str) -> dict[str, Any]:
    campaign, known = campaign_for(player, slug), designs.dossier(player, slug)
    rows = [(e, DesignDetails(e.design), _query(e), version_of(e.design)) for e in known.entries]
    declared = asdict(known.doctrine) if known.doctrine else None
    typed = request.POST if request.POST.get("action") == "doctrine" else None
    own = [details.code for entry, details, *_ in rows if entry.source == "own"]
    factions = factions_of(campaign)
    navy = next((faction.navy_name for faction in factions if faction.tag == known.you), "")
    return {
        "campaign": campaign,
        "factions": factions,
        "known": known,
        "own_navy": navy,
        "moderating": campaign.moderator_id == player.pk and campaign.phase != "ended",
        "shelves": [
            (navy if navy and source == "stock" else title, found)
            for source, title in _SHELVES.items()
            if (found := [row for row in rows if row[0].source == source])
        ],
        "warships": sum(code in WARSHIP_CLASSES for code in own),
        "most": MAX_DESIGNS,
        "brief": _brief(known) if known.may_design else "",
        "doctrine_form": DoctrineForm(typed, initial=declared),
        "navies": SimpleLazyObject(lambda: saved_navies(player)),
        "blueprints": [(b, DesignDetails(b.design)) for b in library.blueprints(player)],
    }


def _query(entry: Entry) -> str:
    waiting = {"waiting": "1"} if entry.is_unapproved else {}
    return urlencode({"faction": entry.faction, "name": entry.design.name, **waiting})


def _entry(player: User, slug: str, asked: QueryDict) -> Entry:
    tag, name = Tag(asked.get("faction", "")), asked.get("name", "")
    return designs.find_entry(player, slug, tag, name, unapproved="waiting" in asked)


@login_required
@never_cache
def one_design(request: HttpRequest, slug: str) -> HttpResponse:
    entry = _entry(player_of(request), slug, request.GET)
    if form := request.GET.get("as"):
        return designs_response(request, [entry.design], form)
    context = {
        "slug": slug,
        "entry": entry,
        "study": DesignDetails(entry.design),
        "query": _query(entry),
    }
    return render(request, "campaign/designs/design.html", context)


@login_required
@never_cache
def draw_design(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    known = designs.dossier(player, slug)
    if not known.may_design:
        raise Conflict("You cannot submit designs in this campaign.")
    table, version = starter(_race(known)), ""
    if "name" in request.GET and request.method == "GET":
        entry = _entry(player, slug, request.GET)
        table = as_table(entry.design)
        if entry.is_changeable:
            version = version_of(entry.design)
        else:
            table["name"] = library.free_name(table["name"], (e.design.name for e in known.entries))
    opened = None
    if request.GET.get("version"):
        opened = Opened(request.GET.get("name", ""), request.GET["version"])
    commission = Commission(
        save=lambda file: designs.submit_drawing(player, slug, file, opened),
        button="Send for approval" if known.needs_approval else "Submit",
        back_url=reverse("campaign:designs", args=[slug]),
        back_label="The campaign's designs",
        obstacles=lambda design: designs.obstacles(player, slug, design, opened),
        brief=_brief(known),
        version=version,
    )
    return designer(request, table, commission)


@login_required
@never_cache
def fleet_pack(request: HttpRequest, slug: str) -> HttpResponse:
    return pack_of(request, reports.faction_view(player_of(request), slug))


def pack_of(request: HttpRequest, view: View) -> HttpResponse:
    """The sheets of one of the faction's fleets, or of them all."""
    name = request.GET.get("fleet")
    fleets = [fleet for fleet in view.fleets if name in (None, fleet.name)]
    if not fleets:
        raise NotFound("You have no such ships yet. Those that you order are built with the turn.")
    clean, options = wants_clean(request), view.options.battle
    ships = list(ships_of(fleets))
    sheets = (
        design_display(
            view.designs[s.design], s.id, s.name, None if clean else s.condition, options
        )
        for s in ships
    )
    title = f"{name or view.faction.name}, turn {view.turn}"
    return pack_response(request, title, [view.designs[ship.design] for ship in ships], sheets)
