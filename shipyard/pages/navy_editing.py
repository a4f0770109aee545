"""Editing a navy in a library: its heading and list on a form, and a design in the designer."""

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from backbone.drawn_from import is_current
from backbone.errors import NotFound
from backbone.refusals import refusals_on
from players.authentication import player_of
from players.models import User
from rulebook.ships.design import Design
from rulebook.ships.roll import navies as stock_navies
from rulebook.ships.writing import as_table
from shipyard import library, navies
from shipyard.files import File, version_of
from shipyard.navy_designs import design_in, lobby_reminder, redraw_in_navy
from shipyard.pages.deleted import deleted_page
from shipyard.pages.designer import Commission, designer, tell
from shipyard.pages.navy_forms import EditForm
from shipyard.pages.stores import starter


@login_required
@never_cache
def edit_navy(request: HttpRequest, navy_id: int) -> HttpResponse:
    try:
        return _editor(request, navy_id)
    except NotFound:
        if request.method != "POST":
            raise
        texts = ("name", "motto", "description", "ship_names")
        return deleted_page(request, "navy", {t: str(EditForm.base_fields[t].label) for t in texts})


def _editor(request: HttpRequest, navy_id: int) -> HttpResponse:
    player = player_of(request)
    saved = navies.saved_navy(player, navy_id)
    offered = _offered(player, saved.navy.race)
    if request.method == "POST":
        with transaction.atomic():
            saved = navies.locked_navy(player, navy_id)
            form = EditForm(saved.navy, request.POST, offered)
            if is_current(request, form, facts=form.facts()) and form.is_valid():
                with refusals_on(form):
                    navy, notes = form.edited()
                    navies.replace_navy(player, navy_id, navy)
                    news = f"{navy.name} is saved.{lobby_reminder(saved.navy, navy)}"
                    tell(request, [news, *notes])
                    return redirect(saved)
    else:
        form = EditForm(saved.navy, None, offered)
    context = {"saved": saved, "form": form}
    return render(request, "shipyard/navy_edit.html", context, status=400 if form.errors else 200)


@login_required
@never_cache
def navy_designer(request: HttpRequest, navy_id: int) -> HttpResponse:
    """For the design that `name` names, or without that a new one."""
    player, name = player_of(request), request.GET.get("name", "")
    saved = navies.saved_navy(player, navy_id)

    def save(file: File) -> list[str]:
        return redraw_in_navy(player, navy_id, name, file, request.GET.get("version", ""))

    # A draft can still be priced and saved when its design has gone from the navy.
    design = design_in(saved.navy, name) if name and request.method == "GET" else None
    commission = Commission(
        save,
        "Save",
        saved.get_absolute_url(),
        saved.navy.name,
        brief="The navy has its own copy of each design, so nothing else changes.",
        version=version_of(design) if design else "",
        one_race=True,
    )
    return designer(request, as_table(design) if design else starter(saved.navy.race), commission)


def _offered(player: User, race: str) -> dict[str, dict[str, Design]]:
    own = [each for each in library.blueprints(player) if each.design.race == race]
    return {"your library": {str(each.pk): each.design for each in own}} | {
        f"the {navy.name}": {f"{navy.id}:{design.name}": design for design in navy.designs}
        for navy in stock_navies().values()
        if navy.race == race
    }
