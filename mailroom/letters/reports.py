"""The letter that opens a turn, or gives the result. It is laid out for a phone."""

from collections import Counter
from itertools import groupby
from typing import get_args

from django.urls import reverse

from backbone.links import absolute_url
from campaign import pictures
from campaign.history.gate import Reader
from campaign.models import Campaign, Faction
from campaign.services import clock, orders
from campaign.services.access import report_for
from campaign.services.outbox_records import AboutTurn, BattlesOpened, TurnOpened
from campaign.services.reports import TurnReport, as_told
from campaign.services.saved import saved_for
from campaign.services.waiting import waiting_line
from computer.advice.needs import Kind, Need
from mailroom.letters import ending, gazette, layout
from mailroom.letters.briefing import first_briefing, order_template
from mailroom.letters.campaigns import faction_of, offer_blocks, site_link, truce_buttons
from mailroom.letters.layout import Block, Draft
from mailroom.letters.own_space import own_space, shown_around
from players.models import User
from players.replies import ReplyTarget
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.report.navy import ROOM_KEY
from rulebook.strategy.report.threats import threats
from rulebook.strategy.view import SystemView, View
from rulebook.strategy.wording import listed

_MORE = (
    "For more, reply REPORT, MAP, DESIGNS, FLEET name, SHIP name, SYSTEM name, STANDING, GAZETTE"
    " or HELP."
)
_LONG_ENOUGH = 470  # words, which leaves room for the letter's first line and footer within 500
_THREATS_IN_FULL, _IDLE_BY_NAME, _STANDING_BY_NAME = 2, 3, 3


def turn_report(reader: User, record: AboutTurn) -> Draft | None:
    faction = faction_of(reader, record)
    if faction is None or record.turn > faction.campaign.turn:
        return None
    campaign, turn = faction.campaign, record.turn
    stored = report_for(faction, turn)
    report, view = as_told(faction, stored), stored.view
    if report.result:
        blocks = [
            *ending.told(reader, Reader(campaign, faction)),
            *_news(report),
            site_link(campaign),
        ]
        return Draft(
            subject=f"{campaign.name}: the result",
            blocks=[*blocks, *_dice_note(campaign, report)],
            weight="report",
            campaign=campaign,
            draw=lambda: pictures.star_map(view),
        )
    blocks = [
        layout.lead(report.headline),
        layout.paragraph(_opening(faction, report, view, reader)),
        layout.picture("The map of your space"),
        *_borders(view),
        *layout.section("What needs you", _needs(view, report.needs)),
        *([layout.paragraph(report.outlook)] if report.outlook else []),
        *map(truce_buttons, view.faction.offers_received if report.needs else ()),
        *(offer_blocks(view) if campaign.turn == turn else ()),
        *_open_battles(report),
        *(first_briefing(view) if turn == 0 else []),
        *_orders(faction, report, view),
        *_news(report),
        *_fleets(report),
    ]
    closing = [layout.note(_MORE), site_link(campaign), *_dice_note(campaign, report)]
    room = _LONG_ENOUGH - layout.word_count([*blocks, *closing])
    blocks += [*gazette.in_brief(report.gazette, room), *closing]
    provisional = " (provisional)" if report.provisional else ""
    return Draft(
        subject=f"{campaign.name}: turn {turn} report for {faction.tag}{provisional}",
        blocks=blocks,
        weight="notice" if report.provisional else "report",
        campaign=campaign,
        reply_target=ReplyTarget("campaign", campaign.slug, turn),
        draw=lambda: own_space(view, report.events),
    )


def _open_battles(report: TurnReport) -> list[Block]:
    """Those that go on beside the turn (C42)."""
    going_on = [battle for battle in report.battles if not (battle.finished or report.provisional)]
    return [layout.link(f"Your battle at {battle.place}", battle.url) for battle in going_on]


def provisional_report(reader: User, record: BattlesOpened) -> Draft | None:
    """Only if its battles are still going on."""
    faction = faction_of(reader, record)
    fighting = faction and (faction.campaign.turn, faction.campaign.phase)
    return turn_report(reader, record) if fighting == (record.turn, "battles") else None


def opening_report(reader: User, record: TurnOpened) -> Draft | None:
    """Not if the campaign has since ended on that turn, since the result tells it all."""
    draft = turn_report(reader, record)
    return draft if draft and draft.reply_target else None


def _opening(faction: Faction, report: TurnReport, view: View, reader: User) -> str:
    campaign = faction.campaign
    own, most = view.faction, campaign.options.max_turns
    means = mode_of(view.options).words.means.format(treasury=own.treasury, income=own.income)
    words = f"{faction.name}, turn {report.turn} of {most}. {means}"
    if view.faction.out:
        return f"{words} You are out of the campaign. To ask to come back, reply REJOIN."
    if campaign.turn != report.turn:
        return words
    if report.provisional:
        draft = "Battles are still being fought, but you may send a draft of your orders."
        return f"{words} {draft} {waiting_line(campaign, reader)}"
    if campaign.deadline and not (campaign.paused or clock.is_overdue(campaign)):
        return f"{words} Orders are due by {reader.local_time(campaign.deadline)}."
    return f"{words} {waiting_line(campaign, reader)}"


def _borders(view: View) -> list[Block]:
    """What the map shows beyond its own systems, for those who have only the words."""
    unit, near = mode_of(view.options).words.short_unit, shown_around(view)
    beyond = sorted(
        (s for s in view.systems if s.hex in near and not view.holds(s.hex)),
        key=lambda system: (system.owner or "", -(system.rp or 0)),
    )
    groups = [
        f"{owner or 'No owner known'}: {', '.join(map(_with_worth, systems))}."
        for owner, systems in groupby(beyond, key=lambda system: system.owner)
    ]
    return [layout.note(f"Within a jump, in {unit}. {' '.join(groups)}")] if groups else []


def _with_worth(system: SystemView) -> str:
    return f"{system.name} {system.rp}" if system.rp else system.name


def _needs(view: View, needs: list[Need]) -> list[str]:
    """The lesser threats share a line, as do fleets with one need. The map and FLEET say more."""
    lines: list[str] = []
    by_strength: list[Hex | None] = [threat.hex for threat in threats(view)]
    for kind in get_args(Kind):
        group = [need for need in needs if need.kind == kind]
        if kind == "threat":
            group.sort(key=lambda need: by_strength.index(need.hex))
        if kind == "threat" and len(group) > _THREATS_IN_FULL + 1:
            places = (view.place_name(need.hex) for need in group[_THREATS_IN_FULL:] if need.hex)
            lines += [need.text for need in group[:_THREATS_IN_FULL]]
            lines.append(f"Smaller forces were seen at {listed(dict.fromkeys(places))}.")
        elif kind == "supply" and len(group) > 1:
            lines.append(f"Short of supply: {listed(need.fleet or '' for need in group)}.")
        elif kind == "idle" and len(group) > _IDLE_BY_NAME:
            lines.append(f"{len(group)} fleets have no orders.")
        elif kind == "idle" and group:
            lines.append(f"No orders: {listed(need.fleet or '' for need in group)}.")
        else:
            lines += [need.text for need in group]
    return lines


def _orders(faction: Faction, report: TurnReport, view: View) -> list[Block]:
    campaign = faction.campaign
    if (campaign.turn, campaign.phase) != (report.turn, Campaign.Phase.ORDERS) or view.faction.out:
        return []
    # Orders drafted during the battles (C5), or kept by a rollback, are checked again.
    saved = orders.saved_by(faction) if saved_for(faction, campaign.turn).text.strip() else None
    template = order_template(view, report.suggested, has_saved=bool(saved))
    if saved is None or faction.ready:
        return template
    if saved.problems:
        problems = list(map(str, saved.problems))
        return [*layout.section("Your saved orders need mending", problems), *template]
    still_good = "Your saved orders still hold. To use them, reply with just READY."
    return [template[0], layout.paragraph(still_good), *template[1:]]


def _news(report: TurnReport) -> list[Block]:
    told = [section.only(routine=False) for section in report.sections]
    return [
        block
        for section in told
        for block in layout.section(
            section.title, [line.text for line in section.lines if line.text != report.headline]
        )
    ]


def _fleets(report: TurnReport) -> list[Block]:
    rows = [
        [row.name, row.station, row.led_by, str(row.points), row.room_in_short]
        for row in report.fleets
    ]
    table = layout.table(["Fleet", "At", "Ships", "Points", "Room"], rows)
    blocks = [table, layout.note(ROOM_KEY)] if rows else []
    if report.pickets:
        stations = Counter(picket.station for picket in report.pickets)
        posts = (f"{station} ×{n}" if n > 1 else station for station, n in stations.items())
        blocks.append(layout.paragraph(f"Pickets: {', '.join(posts)}."))
    if standing := [each.order for each in report.standing]:
        if len(standing) > _STANDING_BY_NAME:
            standing = [f"{len(standing)}, which STANDING lists"]
        blocks.append(layout.note(f"Standing orders: {'; '.join(standing)}."))
    return [layout.heading("Your fleets"), *blocks] if blocks else []


def _dice_note(campaign: Campaign, report: TurnReport) -> list[Block]:
    lines = [f"The dice are committed to: {campaign.commitment}"] * (report.turn <= 1)
    lines.append(f"This turn's digest: {report.digest}")
    blocks = [layout.note(line) for line in lines]
    if report.turn <= 1 or campaign.is_closed:
        blocks.append(layout.link("How to check the dice", absolute_url(reverse("campaign:dice"))))
    return blocks
