"""Fleet packs and design files as HTTP responses, for any app's pages."""

from collections.abc import Iterable, Sequence

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from backbone.children import LOW_PRIORITY, Child
from backbone.downloads import download
from backbone.errors import NotFound, Refused
from backbone.svg import Pen
from backbone.turnstiles import Turnstile
from players.allowances import client_of
from rulebook.battle.views.display import ShipDisplay
from rulebook.ships.design import Design
from rulebook.ships.fleetlist import FleetList, numbered_ships
from rulebook.ships.writing import as_json, as_toml
from shipyard.sheets import PRINT, design_display, design_sheet
from shipyard.sheets.roster import roster

MAX_SHEETS, MAX_SYSTEMS, MAX_BOXES = 200, 12_000, 40_000
PACKS = Turnstile("packs", each=1, in_all=1)
_PRINTER = Child(LOW_PRIORITY)  # A thread that drew a large pack would slow every other.
_LETTER_COUNTRIES = ("-us", "-ca", "-mx")


def wants_clean(request: HttpRequest) -> bool:
    return "clean" in request.GET


def pack_response(
    request: HttpRequest,
    title: str,
    designs: Sequence[Design],
    ships: Iterable[ShipDisplay],
    covers: Sequence[Pen] = (),
) -> HttpResponse:
    """On the paper that `?paper=` names, or else that of the browser's country.

    `ships` is the displays of the `designs`. It is read only once the pack has its turn.
    """
    # Here, because fpdf2 takes a third of a second to import and most processes never print.
    from shipyard.sheets.pack import PAPERS, fleet_pack

    language = request.headers.get("Accept-Language", "").split(",")[0].lower()
    usual = "letter" if language.endswith(_LETTER_COUNTRIES) else "a4"
    paper = request.GET.get("paper", usual).lower()
    if paper not in PAPERS:
        raise Refused(f"The paper is one of {', '.join(PAPERS)}.")
    _check_size(designs)
    font = settings.ASSETS_DIR / "static" / "fonts" / "dejavu-sans.ttf"
    with PACKS.turn(str(request.user.pk or client_of(request))):
        pdf = _PRINTER.call(fleet_pack, title, list(ships), paper, font, covers)
    return download(pdf, "application/pdf", title, "pdf")


def _check_size(designs: Sequence[Design]) -> None:
    if not 1 <= len(designs) <= MAX_SHEETS:
        raise Refused(f"A pack has 1 to {MAX_SHEETS} ships, and this would have {len(designs)}.")
    systems = sum(system.count for design in designs for system in design.systems)
    boxes = sum(design.hull + sum(design.armour) for design in designs)
    for drawn, most, what in (
        (systems, MAX_SYSTEMS, "systems"),
        (boxes, MAX_BOXES, "boxes of hull and armour"),
    ):
        if drawn > most:
            raise Refused(
                f"A pack may have {most:,} {what}, and this would have {drawn:,}."
                " Print fewer ships at a time."
            )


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
            return pack_response(request, _named(designs), designs, map(design_display, designs))
    raise NotFound


def _named(designs: Sequence[Design]) -> str:
    first, *others = (design.name for design in designs)
    if len(others) > 1:
        return f"{first} and {len(others)} other designs"
    return " and ".join([first, *others])


def list_response(request: HttpRequest, fleet: FleetList) -> HttpResponse:
    """The list's roster, and a sheet for each ship under its number on that roster."""
    ships = numbered_ships(fleet)
    sheets = (design_display(s.design, str(number), s.name) for number, s in enumerate(ships, 1))
    return pack_response(request, fleet.name, [s.design for s in ships], sheets, roster(fleet))
