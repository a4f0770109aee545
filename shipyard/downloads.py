"""Fleet packs and design files as HTTP responses, for any app's pages."""

from collections.abc import Sequence

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from backbone.downloads import download
from backbone.errors import NotFound, Refused
from backbone.svg import Pen
from rulebook.battle.views.display import ShipDisplay
from rulebook.ships.design import Design
from rulebook.ships.writing import as_json, as_toml
from shipyard.sheets import PRINT, design_display, design_sheet

MAX_SHEETS = 200
_LETTER_COUNTRIES = ("-us", "-ca", "-mx")


def wants_clean(request: HttpRequest) -> bool:
    return "clean" in request.GET


def pack_response(
    request: HttpRequest, title: str, ships: Sequence[ShipDisplay], covers: Sequence[Pen] = ()
) -> HttpResponse:
    """On the paper that `?paper=` names, or else that of the browser's country."""
    # Here, because fpdf2 takes a third of a second to import and most processes never print.
    from shipyard.sheets.pack import PAPERS, fleet_pack

    language = request.headers.get("Accept-Language", "").split(",")[0].lower()
    usual = "letter" if language.endswith(_LETTER_COUNTRIES) else "a4"
    paper = request.GET.get("paper", usual).lower()
    if paper not in PAPERS:
        raise Refused(f"The paper is one of {', '.join(PAPERS)}.")
    if not 1 <= len(ships) <= MAX_SHEETS:
        raise Refused(f"A pack has 1 to {MAX_SHEETS} ships, and this would have {len(ships)}.")
    font = settings.ASSETS_DIR / "static" / "fonts" / "dejavu-sans.ttf"
    return download(fleet_pack(title, ships, paper, font, covers), "application/pdf", title, "pdf")


def designs_response(request: HttpRequest, designs: Sequence[Design], form: str) -> HttpResponse:
    if not designs:
        raise Refused("Tick at least one design first.")
    title = designs[0].name if len(designs) == 1 else "Designs"
    match form:
        case "toml":
            return download(as_toml(designs), "application/toml; charset=utf-8", title, form)
        case "json":
            return download(as_json(designs), "application/json", title, form)
        case "svg" if len(designs) == 1:
            return download(design_sheet(designs[0], PRINT), "image/svg+xml", title, form)
        case "pdf":
            return pack_response(request, title, [design_display(design) for design in designs])
    raise NotFound
