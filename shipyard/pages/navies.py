"""A navy in a library: its page, and copying, sharing, exporting and deleting it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.downloads import download
from backbone.drawn_from import atomic_when_sent, refuse_if_stale
from backbone.errors import NotFound
from backbone.refusals import refusals_as_messages
from players.authentication import player_of
from rulebook.ships.navy import Navy
from rulebook.ships.writing import navy_as_json, navy_as_toml
from shipyard import library, navies
from shipyard.navy_designs import copy_to_library
from shipyard.pages.designer import tell
from shipyard.pages.details import NavyDetails


def navy_context(navy: Navy, roll: dict[str, Navy] | None = None) -> dict[str, NavyDetails]:
    """For shipyard/navy_table.html."""
    return {"navy_details": NavyDetails(navy, roll)}


def navy_response(navy: Navy, form: str) -> HttpResponse:
    match form:
        case "toml":
            return download(navy_as_toml(navy), "application/toml; charset=utf-8", navy.name, form)
        case "json":
            return download(navy_as_json(navy), "application/json", navy.name, form)
    raise NotFound


@login_required
@never_cache
def navy_page(request: HttpRequest, navy_id: int) -> HttpResponse:
    saved = navies.saved_navy(player_of(request), navy_id)
    if form := request.GET.get("as"):
        return navy_response(saved.navy, form)
    details, designer = NavyDetails(saved.navy), reverse("shipyard:navy-designer", args=[navy_id])
    ships = [
        (study, quantity, f"{designer}?{urlencode({'name': study.design.name})}")
        for study, quantity in details.rows
    ]
    link = navies.navy_link(saved)
    context = {"saved": saved, "link": link, "navy_details": details, "ships": ships}
    return render(request, "shipyard/navy.html", context)


@login_required
@require_POST
def copy(request: HttpRequest, navy_id: int) -> HttpResponse:
    player = player_of(request)
    saved = navies.saved_navy(player, navy_id)
    with refusals_as_messages(request):
        saved = navies.shelve_navy(player, saved.navy, again=True).saved
        messages.success(request, f"The copy is saved as {saved.navy.name}.")
    return redirect(saved)


@login_required
@require_POST
def copy_designs(request: HttpRequest, navy_id: int) -> HttpResponse:
    with refusals_as_messages(request):
        copies = copy_to_library(player_of(request), navy_id, request.POST.get("design"))
        if len(copies) == 1:
            tell(request, [str(copies[0])])
        else:
            renamed = [each.remark for each in copies if each.is_new and each.remark]
            tell(request, [library.import_news(copies), *renamed])
    return redirect("shipyard:navy", navy_id)


@login_required
@require_POST
def share(request: HttpRequest, navy_id: int) -> HttpResponse:
    return redirect(navies.share_navy(player_of(request), navy_id, "stop" not in request.POST))


@login_required
@require_POST
@atomic_when_sent
def discard(request: HttpRequest, navy_id: int) -> HttpResponse:
    player = player_of(request)
    saved = navies.locked_navy(player, navy_id)
    with refusals_as_messages(request):
        refuse_if_stale(request, {"The navy": saved.navy})
        navies.discard_navy(player, navy_id)
        messages.success(request, f"{saved.navy.name} is deleted.")
        return redirect("shipyard:library")
    return redirect(saved)


@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    found = navies.shared_navy(token)
    if form := request.GET.get("as"):
        return navy_response(found.navy, form)
    context = {"token": token, "owner": found.owner.username, **navy_context(found.navy)}
    return render(request, "shipyard/navy_shared.html", context)


@login_required
@require_POST
def copy_shared(request: HttpRequest, token: str) -> HttpResponse:
    navy = navies.shared_navy(token).navy
    with refusals_as_messages(request):
        shelved = navies.shelve_navy(player_of(request), navy)
        messages.success(request, str(shelved))
        return redirect(shelved.saved)
    return redirect("shipyard:shared-navy", token)
