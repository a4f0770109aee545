"""The designer, for the library or for a campaign. Its page posts each draft back to be priced."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from backbone.errors import ServiceError
from rulebook.errors import BadInput
from rulebook.files.documents import MAX_DOCUMENT_BYTES, read_document
from rulebook.ships.construction import design_warnings
from rulebook.ships.design import Design
from rulebook.ships.doctrine_check import racial_breaches
from rulebook.ships.pricing import snug_mass
from rulebook.ships.regulations import design_breaches
from rulebook.ships.shiptable import read_draft
from shipyard.files import File
from shipyard.pages.details import DesignDetails
from shipyard.pages.stores import stores
from shipyard.pages.wording import for_the_designer

_UNNAMED = "Unnamed"


class Commission(NamedTuple):
    """Who a design is drawn for."""

    save: Callable[[File], list[str]]  # returns the news, and then any warnings
    button: str
    back_url: str
    back_label: str
    # A campaign's rules, which stop a design. Without them its limits are only advice.
    obstacles: Callable[[Design], list[str]] | None = None
    brief: str = ""
    version: str = ""  # of the saved design that is being changed
    one_race: bool = False  # which is always so in a campaign


def designer(request: HttpRequest, table: dict[str, Any], commission: Commission) -> HttpResponse:
    if request.method == "POST":
        return JsonResponse(_appraisal(request.body, commission))
    if request.method == "PUT":
        return _save(request, commission)
    query = request.GET.copy()
    query["version"] = commission.version
    data = {
        "stores": stores(),
        "table": table,
        "save": {"url": f"{request.path}?{query.urlencode()}", "method": "PUT"},
        "backUrl": commission.back_url,
        "anyRace": commission.obstacles is None and not commission.one_race,
    }
    return render(request, "shipyard/designer.html", {"data": data, "commission": commission})


def tell(request: HttpRequest, notes: list[str]) -> None:
    """The first note is the news, and the rest are warnings."""
    messages.success(request, notes[0])
    for note in notes[1:]:
        messages.warning(request, note)


def uploads(request: HttpRequest) -> list[File]:
    sent = request.FILES.getlist("files")
    return [File(file.name or "", file.read(MAX_DOCUMENT_BYTES + 1)) for file in sent]


def _save(request: HttpRequest, commission: Commission) -> JsonResponse:
    try:
        tell(request, commission.save(File("", request.body)))
    except BadInput as error:
        return JsonResponse(
            {"message": "; ".join(map(for_the_designer, error.problems))}, status=400
        )
    except ServiceError as error:
        return JsonResponse({"message": error.message}, status=error.status)
    return JsonResponse({})


def _appraisal(body: bytes, commission: Commission) -> dict[str, Any]:
    try:
        table = read_document(body)
        design, problems = read_draft(table | {"name": table.get("name") or _UNNAMED})
    except BadInput as error:
        design, problems = None, error.problems
    limits: list[str] = []
    if design and commission.obstacles:
        problems += commission.obstacles(design)
    elif design:
        limits = design_breaches(design) + racial_breaches(design)
    own = f"{design.name}: " if design else ""
    context = {
        "study": design and DesignDetails(design),
        "problems": [for_the_designer(problem.removeprefix(own)) for problem in problems],
        "limits": [limit.removeprefix(own) for limit in limits],
        "warnings": design_warnings(design) if design and not problems else [],
    }
    html = render_to_string("shipyard/appraisal.html", context)
    return {"html": html, "snug_mass": design and snug_mass(design)}
