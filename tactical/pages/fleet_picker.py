"""Picking a skirmish's ships, from the stock navies or from what the player owns."""

from collections import Counter
from contextlib import suppress

from django.http import HttpRequest

from backbone.errors import Refused
from players.authentication import player_of
from rulebook.battle.model.engagement import Force
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import unfit_for_battle
from rulebook.ships.classes import class_name
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import thrust_rating
from rulebook.ships.roll import navies
from rulebook.ships.summary import armament, defences
from rulebook.terms import Tag
from shipyard.fleet_sources import is_list, own_choices, source
from shipyard.pages.details import DesignDetails
from tactical.models import Side
from tactical.services.skirmishes import FleetPick, sides_to_pick_for


def picker(request: HttpRequest, own: Side) -> dict[str, object]:
    """Every stock navy, and above them whichever of the player's own has been asked for."""
    asked, rules = request.POST or request.GET, own.battle.engagement.options
    key, tags = asked.get("navy", ""), sides_to_pick_for(own)
    tag, own_source = asked["side"] if asked.get("side") in tags else own.tag, asked.get("own", "")
    if tag == own.tag:
        # It is carried while the computer's fleets are picked, to be open again afterwards.
        key = own_source = key or own_source
    catalogues = [_catalogue(request, stock, rules) for stock in navies()]
    if key and key not in navies():
        with suppress(Refused):
            catalogues.insert(0, _catalogue(request, key, rules))
    opened = next((each for each in catalogues if each["key"] == key), catalogues[0])
    return {
        "navies": catalogues,
        "opened": opened["key"],
        "own_choices": own_choices(player_of(request)),
        "pickable": tags,
        "picking_for": tag,
        "own_source": own_source,
    }


def _catalogue(request: HttpRequest, key: str, rules: BattleOptions) -> dict[str, object]:
    fleet, stock = source(player_of(request), key), navies().get(key)
    counts: dict[str, object] = {}
    if request.POST.get("navy") == key:
        counts = dict(request.POST.dict())
    elif is_list(key):
        counts = {f"ships.{each.design.name}": each.quantity or "" for each in fleet.squadrons}
    designs = [
        {
            "name": design.name,
            "kind": class_name(design),
            "summary": f"Thrust {thrust_rating(design)} · {armament(design)} · {defences(design)}",
            "points": points_with_fighters(design),
            "empty_bays": DesignDetails(design).empty_bays,
            "count": counts.get(f"ships.{design.name}", ""),
            "unfit": list(unfit_for_battle(design, rules)),
        }
        for design in fleet.designs
        if design.role == "warship" or not stock
    ]
    return {"key": key, "name": fleet.name, "stock": stock, "designs": designs}


def sent_pick(request: HttpRequest) -> FleetPick:
    counts = {}
    for field, typed in request.POST.dict().items():
        design, count = field.removeprefix("ships."), str(typed).strip() or "0"
        if design != field:
            if not (count.isdecimal() and len(count) < 6):
                raise Refused(f"The number of {design[:60]} must be a whole number, such as 2.")
            counts[design] = int(count)
    side = request.POST.get("side")
    return FleetPick(request.POST.get("navy", ""), counts, Tag(side) if side else None)


def in_words(force: Force) -> str:
    """Such as "Castellan, 2× Lancer: 664 points"."""
    counts = Counter(ship.design.name for ship in force.ships)
    ships = ", ".join(name if count == 1 else f"{count}× {name}" for name, count in counts.items())
    return f"{ships}: {sum(points_with_fighters(ship.design) for ship in force.ships)} points"
