"""Making, changing, printing, copying and deleting fleet lists."""

from collections.abc import Callable, Iterable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.drawn_from import atomic_when_sent, facts_of, is_current, refuse_if_stale
from backbone.errors import NotFound, Refused
from backbone.refusals import refusals_as_messages
from players.authentication import player_of
from players.models import User
from rulebook.errors import BadInput
from rulebook.ships.construction import empty_bays
from rulebook.ships.fleetlist import FleetList, Squadron, breaches, breaches_in_brief, christened
from shipyard import fleet_lists
from shipyard.downloads import list_response
from shipyard.fleet_sources import source, stock_source, ticked
from shipyard.library import blueprints
from shipyard.models import SavedList
from shipyard.pages.deleted import deleted_page
from shipyard.pages.fleet_list_form import FleetListForm, Measure, labels_of_texts


def library_section(user: User) -> dict[str, object]:
    """The context of shipyard/fleet_lists.html."""
    return {"fleet_lists": [(each, breaches(each.fleet)) for each in fleet_lists.saved_lists(user)]}


@login_required
@never_cache
def new_list(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    try:
        start = christened(_start(request))
    except Refused as refusal:
        if request.method == "POST":
            what = "navy" if "navy" in request.GET else "design"
            return deleted_page(request, what, labels_of_texts(request.POST))
        messages.error(request, refusal.message)
        return redirect("shipyard:library")
    return _editor(request, start, lambda fleet: fleet_lists.keep_list(player, fleet))


def _start(request: HttpRequest) -> FleetList:
    query = request.GET
    if "navy" in query:
        return source(player_of(request), f"navy:{query['navy']}")
    if "stock" in query:
        return stock_source(query.get("stock", ""))
    # One that has been deleted is left out, and a form that was drawn with it is then stale.
    own = map(str, player_of(request).blueprints.values_list("pk", flat=True))
    if designs := _from_library(request, set(own) & set(query.getlist("design"))):
        return fleet_lists.joined(fleet_lists.EMPTY, designs)
    raise Refused("Tick at least one design first, or start the list from a navy.")


def _from_library(request: HttpRequest, written: Iterable[str]) -> list[Squadron]:
    numbers = [int(each) for each in written if each.isdecimal() and len(each) < 19]
    return ticked(player_of(request), numbers) if numbers else []


@login_required
@never_cache
@atomic_when_sent
def edit_list(request: HttpRequest, fleet_list: int) -> HttpResponse:
    player = player_of(request)
    try:
        saved = fleet_lists.saved_list(player, fleet_list, lock=request.method == "POST")
    except NotFound:
        if request.method != "POST":
            raise
        return deleted_page(request, "fleet list", labels_of_texts(request.POST))
    page = _editor(
        request, saved.fleet, lambda new: fleet_lists.change_list(player, fleet_list, new), saved
    )
    if request.method == "GET" and "print" in request.GET:
        paper = {"paper": request.GET["print"]} if request.GET["print"] else {}
        page["Refresh"] = f"0; url={reverse('shipyard:list-pack', args=[fleet_list], query=paper)}"
    return page


def _editor(
    request: HttpRequest,
    fleet: FleetList,
    save: Callable[[FleetList], SavedList],
    saved: SavedList | None = None,
) -> HttpResponse:
    form = FleetListForm(fleet, request.POST if request.method == "POST" else None)
    problems: list[str] = []
    if is_current(request, form) and form.is_valid():
        try:
            added = _from_library(request, request.POST.getlist("add"))
            return _after_saving(request, save(fleet_lists.joined(form.typed(), added)))
        except Refused as refusal:
            problems = [refusal.message]
        except BadInput as refusal:
            problems = refusal.problems
    typed, measures = form.typed(), form.measures()
    context = {
        "form": form,
        "facts": facts_of(form),
        "saved": saved,
        "problems": problems,
        "total": Measure("points", typed.points, typed.points_limit or typed.points),
        "measures": measures,
        "breached": any(measure.over for measure in measures),
        "empty_bays": any(map(empty_bays, fleet.designs)),
        "ship_count": typed.ship_count,
        "shelf": blueprints(player_of(request)),
    }
    return render(
        request, "shipyard/fleet_list.html", context, status=400 if form.is_bound else 200
    )


def _after_saving(request: HttpRequest, kept: SavedList) -> HttpResponse:
    messages.success(request, f"{kept} is saved in your library.")
    if "fight" in request.POST:
        return redirect(reverse("tactical:skirmish", query={"fleet": f"list:{kept.pk}"}))
    if over := breaches_in_brief(kept.fleet):
        messages.warning(request, over)
    if "print" in request.POST:
        # By way of the list's page: a browser that downloads the pack stays where it was, and
        # the form that was just sent is out of date.
        query = {"print": request.POST.get("paper", "")}
        return redirect(reverse("shipyard:list", args=[kept.pk], query=query))
    return redirect(kept)


@login_required
@never_cache
def pack(request: HttpRequest, fleet_list: int) -> HttpResponse:
    return list_response(request, fleet_lists.saved_list(player_of(request), fleet_list).fleet)


@login_required
@require_POST
def copy(request: HttpRequest, fleet_list: int) -> HttpResponse:
    with refusals_as_messages(request):
        copied = fleet_lists.copy_list(player_of(request), fleet_list)
        messages.success(request, f"The copy is saved as {copied}.")
        return redirect(copied)
    return redirect("shipyard:library")


@login_required
@require_POST
@atomic_when_sent
def discard(request: HttpRequest, fleet_list: int) -> HttpResponse:
    player = player_of(request)
    saved = fleet_lists.saved_list(player, fleet_list, lock=True)
    with refusals_as_messages(request):
        refuse_if_stale(request, {"The fleet list": saved.fleet})
        fleet_lists.discard_list(player, fleet_list)
        messages.success(request, f"{saved} is deleted.")
    return redirect("shipyard:library")
