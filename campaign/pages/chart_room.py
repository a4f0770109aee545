"""All that the star map's page shows of one turn, drawn from a faction's view and report."""

from inspect import getdoc
from typing import Any, get_args

from django.urls import reverse
from msgspec import to_builtins
from msgspec.structs import astuple, replace

from campaign.models import Faction
from campaign.pages.catalogue import catalogue
from campaign.pages.map_marks import playback, sightings, threat_marks
from campaign.services import orders, reports
from campaign.services.access import report_for
from campaign.services.orders import OrdersAnswer
from campaign.services.reports import CampaignStatus, TurnReport
from computer.advice.needs import Agenda
from players.liveries import liveries
from rulebook.orders.immediate import CampaignCommand, CommonCommand
from rulebook.orders.parser import canonical
from rulebook.ships.condition import GROUP_SIZE
from rulebook.strategy.caps import SIZES
from rulebook.strategy.chart import BODY_NAMES
from rulebook.strategy.execution import stock_orders
from rulebook.strategy.modes import mode_of
from rulebook.strategy.planning.plan import orders_in_use
from rulebook.strategy.report.navy import ROOM_KEY
from rulebook.strategy.resource_free.first_fleet import FIRST_SIZE, starts
from rulebook.strategy.resource_free.picks import on_offer
from rulebook.strategy.view import View

_COMMANDS = get_args(CommonCommand | CampaignCommand)


def chart_room(
    faction: Faction, status: CampaignStatus, turn: int, *, looking_on: bool = False
) -> dict[str, Any]:
    """The caller has checked that this faction's secrets may be shown."""
    stored = report_for(faction, turn)
    view, report = stored.view, reports.as_told(faction, stored)
    editable = turn == status.turn and view.phase != "ended" and faction.is_human and not looking_on
    answer = _orders(faction, view)
    offered = {design.name: design for design in mode_of(view.options).designs_on_offer(view)}
    designs = catalogue(replace(view, designs=view.designs | offered))
    last_turn = playback(view, stored.events)
    caps = [view.options.caps.limits(size) for size in SIZES]
    # The faction's earlier turns and its pack are under this address.
    root = faction.campaign.get_absolute_url()
    if looking_on:
        root = reverse("campaign:desk-view", args=[status.slug, faction.tag])
    data = {
        "slug": status.slug,
        "api": reverse("campaign-api:status", args=[status.slug]),
        "packUrl": turn == status.turn and f"{root}sheets.pdf",
        "editable": editable,
        "view": view,
        "orders": answer,
        "battles": report.battles,
        "agenda": Agenda(report.needs, report.suggested, report.outlook),
        "designs": designs,
        "liveries": liveries(seat.tag for seat in status.seats),
        "workshops": view.workshops,
        "sightings": sightings(view),
        "threats": threat_marks(view),
        "lastTurn": last_turn,
        "bodyNames": BODY_NAMES,
        "caps": caps,
        "starts": starts(view),
        "firstSize": FIRST_SIZE,
        "onOffer": [design.name for design in on_offer(view)],
        "groupSize": GROUP_SIZE,
        "stockOrders": _stock_orders(view),
        "story": faction.campaign.get_absolute_url(),
        "notes": {} if looking_on else dict(faction.notes.values_list("subject", "text")),
    }
    return {
        "view": view,
        "report": report,
        "edition": stored.digest,
        "news": _sections(report, routine=False),
        "routine": _sections(report, routine=True),
        "room_key": ROOM_KEY,
        "editable": editable,
        "historic": turn != status.turn or looking_on,
        "looking_on": looking_on,
        "turns_url": f"{root}turns/",
        "turns": range(status.turn, faction.first_turn - 1, -1),
        "first_turn": faction.first_turn,
        "systems_held": sum(view.holds(system.hex) for system in view.systems),
        "grammar": [(k.usage(), getdoc(k)) for k in (*orders_in_use(view), *_COMMANDS)],
        "caps": caps,
        "has_playback": any(astuple(last_turn)),
        "limits": view.options.task_force,
        "data": to_builtins(data),
    }


def _orders(faction: Faction, view: View) -> OrdersAnswer:
    """The orders in force; for an earlier turn, the last that were saved."""
    if view.turn == faction.campaign.turn:
        return orders.saved_by(faction)
    return orders.saved_earlier(faction, view)


def _stock_orders(view: View) -> str:
    if view.turn > 0:
        return ""
    return canonical(stock_orders(view))


def _sections(
    report: TurnReport, *, routine: bool
) -> list[tuple[str, list[tuple[Any, str | None]]]]:
    """Each section's lines, with the address of the battle that a line tells of."""
    urls = {battle.key: battle.url for battle in report.battles}
    return [
        (section.title, [(line, urls.get(line.battle or "")) for line in section.lines])
        for section in (each.only(routine=routine) for each in report.sections)
        if section.lines
    ]
