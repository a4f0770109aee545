"""The pages of ships and of systems."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.history import records, ships
from campaign.history.gate import Reader
from campaign.pages.notes import note_form, saved_note
from campaign.pages.story import show, story_page
from rulebook.history.honours import HONOURS
from rulebook.strategy.chart import BODY_NAMES
from rulebook.strategy.modes import mode_of

_PAGE = 40
_USUAL: ships.Roll = "serving"
_ROLLS: dict[ships.Roll, str] = {
    "serving": "In service",
    "lost": "Roll of the lost",
    "scrapped": "Scrapped or given",
    "met": "Rivals' ships",
}


@require_safe
@story_page
def roll(request: HttpRequest, reader: Reader) -> HttpResponse:
    asked = next((each for each in _ROLLS if each == request.GET.get("roll")), _USUAL)
    page = Paginator(ships.roll_of(reader, asked), _PAGE).get_page(request.GET.get("page"))
    known = [(ship, reader.place_name(ship.last_hex or "")) for ship in map(ships.known, page)]
    rolls = {key: title for key, title in _ROLLS.items() if key != "met" or not reader.knows_all}
    return show(request, reader, "ships", "ships", rolls=rolls, roll=asked, page=page, ships=known)


@require_safe
@story_page
def ship(request: HttpRequest, reader: Reader, ship: str) -> HttpResponse:
    found = records.service_record(reader, ship)
    honours = [(title, HONOURS[title].deed) for title in found.honours]
    faction = reader.factions[found.faction]
    return show(request, reader, "ships", "ship", ship=found, honours=honours, faction=faction)


@require_safe
@story_page
def systems(request: HttpRequest, reader: Reader) -> HttpResponse:
    known = sorted(reader.systems(), key=lambda system: system.name)
    unit = mode_of(reader.campaign.options).words.short_unit
    return show(
        request,
        reader,
        "systems",
        "systems",
        systems=known,
        unit=unit,
        is_public=reader.has_full_news,
    )


@story_page
def system(request: HttpRequest, reader: Reader, hex: str) -> HttpResponse:
    found = records.system_history(reader, hex)
    form = note_form(request, reader, hex) if reader.faction else None
    return (form and saved_note(request, reader, form)) or show(
        request,
        reader,
        "systems",
        "system",
        system=found,
        owner=reader.factions.get(found.owner) if found.owner else None,
        bodies=[BODY_NAMES[body] for body in found.bodies or ()],
        unit=mode_of(reader.campaign.options).words.system_yield,
        is_public=reader.has_full_news,
        form=form,
    )
