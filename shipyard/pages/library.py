"""A player's library: its list, and copying, comparing, sharing, importing and exporting."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.drawn_from import Stale, refuse_if_stale
from players.authentication import player_of
from rulebook.errors import BadInput
from rulebook.ships.races import RACES
from rulebook.ships.stock import navies, stock_design
from rulebook.ships.writing import as_table
from shipyard import library
from shipyard.downloads import designs_response
from shipyard.files import File, inspect_files, read_files, version_of
from shipyard.navies import saved_navies
from shipyard.pages.designer import Commission, designer, tell, uploads
from shipyard.pages.details import DesignDetails, NavyDetails
from shipyard.pages.fleet_lists import library_section
from shipyard.pages.navy_review import chosen_race, review
from shipyard.pages.stores import starter

MAX_COMPARED = 6


@login_required
def library_page(request: HttpRequest) -> HttpResponse:
    player, problems = player_of(request), []
    if request.method == "POST":
        files, race = uploads(request), chosen_race(request)
        sent = inspect_files(files, race)
        if sent.navy_files and len(files) == 1:
            return review(request, files[0], race)
        try:
            saved, notes = library.import_delivery(player, sent.delivery(sent.stray_navies()))
        except BadInput as error:
            problems = error.problems
        else:
            tell(request, [library.import_news(saved), *notes])
            return redirect("shipyard:library")
    shelf = [
        (b, DesignDetails(b.design), library.share_link(b)) for b in library.blueprints(player)
    ]
    context = {
        "shelf": shelf,
        "own_navies": [(each, NavyDetails(each.navy)) for each in saved_navies(player)],
        "problems": problems,
        "navies": navies().values(),
        "races": RACES,
    }
    context |= library_section(player)
    return render(request, "shipyard/library.html", context, status=400 if problems else 200)


@login_required
def new_design(request: HttpRequest) -> HttpResponse:
    def save(file: File) -> list[str]:
        saved = library.shelve(player_of(request), read_files([file]).designs)
        return list(map(str, saved))

    stock = stock_design(request.GET.get("from", ""))
    table = as_table(stock) | {"name": f"{stock.name} Mk 2"} if stock else starter("human")
    return designer(request, table, _for_library(save))


@login_required
@never_cache
def edit_design(request: HttpRequest, number: int) -> HttpResponse:
    player = player_of(request)

    def save(file: File) -> list[str]:
        saved, notes = library.redraw(player, number, file, request.GET.get("version", ""))
        return [f"{saved.design.name} is saved in your library.", *notes]

    design = library.blueprint(player, number).design
    return designer(request, as_table(design), _for_library(save, version_of(design)))


def _for_library(save: Callable[[File], list[str]], version: str = "") -> Commission:
    return Commission(save, "Save", reverse("shipyard:library"), "Your library", version=version)


@login_required
def selection(request: HttpRequest) -> HttpResponse:
    """Compare, print or export the designs that were ticked."""
    ticked, form = request.GET.getlist("design"), request.GET.get("as")
    designs = [b.design for b in library.blueprints(player_of(request)) if str(b.pk) in ticked]
    if not designs:
        messages.error(request, "Tick at least one design first.")
    elif form:
        return designs_response(request, designs, form)
    elif len(designs) > MAX_COMPARED:
        messages.error(request, f"You can compare {MAX_COMPARED} designs at a time.")
    else:
        compared = [DesignDetails(design, designs) for design in designs]
        return render(request, "shipyard/compare.html", {"studies": compared})
    return redirect("shipyard:library")


@login_required
@require_POST
def copy(request: HttpRequest, number: int) -> HttpResponse:
    player = player_of(request)
    [copied] = library.shelve(player, [library.blueprint(player, number).design], again=True)
    messages.success(request, f"The copy is saved as {copied.blueprint.design.name}.")
    return redirect(copied.blueprint)


@login_required
@require_POST
def share(request: HttpRequest, number: int) -> HttpResponse:
    library.share(player_of(request), number, "stop" not in request.POST)
    return redirect(f"{reverse('shipyard:library')}#design-{number}")


@login_required
@require_POST
def discard(request: HttpRequest, number: int) -> HttpResponse:
    player = player_of(request)
    try:
        refuse_if_stale(request, {"The design": library.blueprint(player, number).design})
    except Stale as stale:
        messages.error(request, stale.message)
    else:
        library.discard(player, number)
    return redirect("shipyard:library")


@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    found = library.shared(token)
    if form := request.GET.get("as"):
        return designs_response(request, [found.design], form)
    context = {"study": DesignDetails(found.design), "token": token, "owner": found.owner.username}
    return render(request, "shipyard/shared.html", context)


@login_required
@require_POST
def copy_shared(request: HttpRequest, token: str) -> HttpResponse:
    [copied] = library.shelve(player_of(request), [library.shared(token).design])
    messages.success(request, str(copied))
    return redirect(copied.blueprint)
