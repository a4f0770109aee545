"""Making a navy: from a file, ticked designs or a stock navy, and always by way of a review.

The file travels in the review's page, so nothing is stored until the navy is saved.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from backbone.errors import Refused
from backbone.links import local_path
from backbone.refusals import refusals_on
from players.authentication import player_of
from rulebook.errors import BadInput
from rulebook.files.documents import read_document
from rulebook.ships.navy import MAX_NAVY_DESIGNS, Navy
from rulebook.ships.races import RACES
from rulebook.ships.roll import navies as stock_navies
from rulebook.ships.writing import as_json, navy_as_json
from shipyard import library, navies
from shipyard.files import File
from shipyard.models import SavedNavy
from shipyard.navy_files import draft_of, name_after, own_name
from shipyard.pages.designer import uploads
from shipyard.pages.details import NavyDetails
from shipyard.pages.navy_forms import ReviewForm


class _Review:
    """One reading of a file. Raises `BadInput` if nothing on the page could make a navy of it."""

    def __init__(self, file: File, race: str | None, data: QueryDict | None = None) -> None:
        document = read_document(file.data)
        name = own_name(document)
        draft = draft_of(document, name or name_after(file), race)
        sound = {ship.design.name: ship for ship in draft.ships if ship.design}
        problems = list(draft.problems)
        if len(sound) > MAX_NAVY_DESIGNS:
            problems.append(
                f"a navy may have {MAX_NAVY_DESIGNS} designs, and these are {len(sound)} (D27)"
            )
        if problems:
            raise BadInput(problems + [each for ship in draft.faulty for each in ship.problems])
        self.file, self.race, self.faulty = file, race, draft.faulty
        self.navy = replace(
            draft.heading,
            designs=tuple(ship.design for ship in draft.ships if ship.design),
            quantities={name: ship.quantity for name, ship in sound.items() if ship.quantity > 1},
        )
        self.form = ReviewForm(self.navy, data, race_is_fixed="race" in document)
        self.form.warnings = {
            name: list(dict.fromkeys(ship.warnings)) for name, ship in sound.items()
        }
        if name is None:
            self.form.fields["name"].help_text = "It has no name of its own yet, so give it one."

    def page(self, request: HttpRequest, news: str = "") -> HttpResponse:
        failed = bool(self.form.errors)
        navy: Navy = self.form.corrected if self.form.is_bound else self.navy
        context = {
            "form": self.form,
            "news": news,
            "faulty": [
                (ship.name, [each.removeprefix(f"{ship.name}: ") for each in ship.problems])
                for ship in self.faulty
            ],
            "navy_details": NavyDetails(navy) if navy.designs else None,
            "file_name": self.file.name,
            "content": urlsafe_b64encode(self.file.data).decode(),
            "read_as": self.race or "",
            "next": _next(request),
        }
        return render(request, "shipyard/navy_review.html", context, status=400 if failed else 200)


@login_required
def import_navy(request: HttpRequest) -> HttpResponse:
    """With `?next=`, saving leads there, and `navy` in its query has the navy's number."""
    if request.method != "POST":
        return _upload_page(request)
    if "content" in request.POST:
        return _reviewed(request)
    files = uploads(request)
    if len(files) != 1:
        return _upload_page(request, ["choose one file"])
    return review(request, files[0], chosen_race(request))


@login_required
@require_safe
def new_navy(request: HttpRequest) -> HttpResponse:
    """From the stock navy that `from` names, or else the designs that were ticked."""
    player = player_of(request)
    if stock := stock_navies().get(request.GET.get("from", "")):
        taken = [stock.name, *(each.navy.name for each in navies.saved_navies(player))]
        text = navy_as_json(replace(stock, name=library.free_name(stock.name, taken)))
    else:
        ticked = request.GET.getlist("design")
        designs = [each.design for each in library.blueprints(player) if str(each.pk) in ticked]
        if not designs:
            messages.error(request, "Tick at least one design first.")
            return redirect("shipyard:library")
        text = as_json(designs)
    return review(request, File("", text.encode()), None)


def review(request: HttpRequest, file: File, race: str | None) -> HttpResponse:
    try:
        return _Review(file, race).page(request)
    except BadInput as error:
        return _unreadable(request, file, error)


def chosen_race(request: HttpRequest, field: str = "race") -> str | None:
    race = request.POST.get(field)
    return race if race in RACES else None


def _reviewed(request: HttpRequest) -> HttpResponse:
    file = _carried_file(request)
    try:
        shown = _Review(file, chosen_race(request, "read_as"), request.POST)
        form, race = shown.form, chosen_race(request)
        if race and "race" in form.changed_data:
            return _read_again(request, shown, race)
    except BadInput as error:
        return _unreadable(request, file, error)
    if not form.is_valid() or "check" in request.POST:
        return shown.page(request)
    with refusals_on(form):
        if shown.faulty and "without_faulty" not in request.POST:
            raise Refused("Some ships cannot be taken. Mend the file, or go on without them.")
        shelved = navies.shelve_navy(player_of(request), form.corrected)
        messages.success(request, str(shelved))
        return redirect(_onward(request, shelved.saved))
    return shown.page(request)


def _read_again(request: HttpRequest, shown: _Review, race: str) -> HttpResponse:
    """Another race changes prices and faults, which must be seen before anything is saved."""
    again = _Review(shown.file, race)
    again.form.initial.update(shown.form.changes())
    return again.page(request, f"The ships have been read again, as {RACES[race].name} ones.")


def _carried_file(request: HttpRequest) -> File:
    try:
        return File(request.POST.get("file_name", ""), urlsafe_b64decode(request.POST["content"]))
    except ValueError:
        raise Refused("That form was damaged on its way. Upload the file again.") from None


def _unreadable(request: HttpRequest, file: File, error: BadInput) -> HttpResponse:
    place = f"{file.name}: " if file.name else ""
    return _upload_page(request, [place + problem for problem in error.problems])


def _upload_page(request: HttpRequest, problems: list[str] | None = None) -> HttpResponse:
    context = {"problems": problems, "next": _next(request)}
    return render(request, "shipyard/navy_import.html", context, status=400 if problems else 200)


def _next(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")
    return wanted if local_path(wanted) == wanted else ""


def _onward(request: HttpRequest, saved: SavedNavy) -> str:
    if not (wanted := _next(request)):
        return saved.get_absolute_url()
    parts = urlsplit(wanted)
    query = QueryDict(parts.query, mutable=True)
    query["navy"] = str(saved.pk)
    return parts._replace(query=query.urlencode()).geturl()
