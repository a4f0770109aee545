"""Letters about a battle: the contact, each turn that needs orders, and the end."""

from collections.abc import Callable, Iterator

from campaign.models import Campaign
from mailroom.letters import assaults, layout, pictures
from mailroom.letters.battle_orders import template
from mailroom.letters.layout import Block, Draft
from players.models import User
from players.replies import ReplyTarget
from rulebook.battle.boarding.factors import losses
from rulebook.battle.engine.effects import described
from rulebook.battle.engine.notes import notes
from rulebook.battle.engine.whereabouts import whereabouts
from rulebook.battle.model.events import Displaced, Event, Moved, TurnBegan
from rulebook.battle.model.pieces import DRIVE, Group, Known, Marker, Ship
from rulebook.battle.model.state import View
from rulebook.battle.terrain.legend import legend_lines
from rulebook.battle.views import report
from rulebook.battle.views.display import state_of
from rulebook.ships.races import race_of
from rulebook.ships.summary import armament
from rulebook.strategy.events import class_list, listed
from rulebook.versions import RULES_VERSION, battle_changes
from tactical.models import Battle, FightingStage, Side
from tactical.pages.sides import colour_order
from tactical.services import board
from tactical.services.access import sides_played_by
from tactical.services.assaults import turns_seen
from tactical.services.outbox_records import BattleMovedOn, BattleReminder
from tactical.services.stand_ins import last_answered
from tactical.services.status import BattleStatus, battle_status, status_of

_MAX_LOG_LINES = 150
_BY_SILENCE: dict[str | None, str] = {
    "command": "you will be in command",
    "tabletop": "you have asked for the tabletop",
}


def battle(reader: User, record: BattleMovedOn) -> Draft | None:
    side = sides_played_by(reader).filter(pk=record.side).first()
    if side is None or side.battle.step != record.step or side.battle.is_by_hand:
        return None
    if side.battle.called_off:
        return None
    campaign, ended = campaign_of(side.battle), side.battle.phase == Battle.Phase.ENDED
    # The turn's report tells all there is to tell of a battle that was too small to fight.
    skipped = campaign and side.battle.terms.mode == "auto" and campaign.options.battles != "auto"
    if skipped or not (ended or side.is_holding_up):
        return None
    status = status_of(side, reader)
    stages: dict[str, str] = {
        FightingStage.DEPLOY: "deployment",
        FightingStage.FIRE: f"turn {status.turn}, fire",
        FightingStage.PRIZES: "cripples",
    }
    stage = stages.get(status.stage or "")
    draw: Callable[[], str] = str
    answered = last_answered(side)
    if not status.step:
        blocks = _contact(status, reader)
    elif status.deck_url:
        turns = [fight for _, fight in turns_seen(side, answered)]
        blocks = assaults.deck_letter(turns, waiting_line(reader, status.slug), status.deck_url)
        stage = f"turn {turns[-1].view.turn + 1}" + f" aboard {turns[-1].ship}" * (
            not status.deck_only
        )
    else:
        blocks, draw = _table(reader, side, status, answered)
    if status.step:
        blocks = [*(layout.paragraph(moves.text) for moves in status.computer_moves), *blocks]
        blocks = [*layout.section("The rules have changed", _rule_changes(side, answered)), *blocks]
    title = "the end" if ended else stage or (f"turn {status.turn}" if status.step else "contact")
    return Draft(
        subject=f"{status.title}: {title}",
        blocks=blocks,
        weight="notice" if ended and campaign else "report",
        campaign=campaign,
        reply_target=None if ended else ReplyTarget("battle", status.slug, status.step),
        draw=draw,
    )


def battle_reminder(reader: User, record: BattleReminder) -> Draft | None:
    draft = battle(reader, record)
    if draft and draft.reply_target:
        draft.subject, draft.weight = f"{draft.subject} is waiting for you", "notice"
        return draft
    return None


def waiting_line(reader: User, slug: str) -> str:
    status = battle_status(reader, slug)
    awaited = ["you" if tag == status.you else tag for tag in status.waiting_for]
    if not awaited or status.deadline is None:
        return "The battle is over." if status.phase == "ended" else "The battle is going on."
    return f"We wait for {listed(awaited)}, until {reader.local_time(status.deadline)}."


def campaign_of(fought: Battle) -> Campaign | None:
    return Campaign.objects.filter(battles__battle=fought).first()


def _contact(status: BattleStatus, reader: User) -> list[Block]:
    forces = [
        f"{side.tag}{' (you)' * (side.tag == status.you)}: {class_list(side.classes) or 'unknown'}"
        for side in status.sides
    ]
    lines = ["FIGHT COMMAND", "# or, to leave it to the computer: FIGHT AUTO"]
    silence = (
        f"If you say nothing, {_BY_SILENCE.get(status.choice, 'the computer fights for you')}."
    )
    if status.must_use_tabletop:
        lines, silence = ["FIGHT TABLETOP"], "Then the battle goes to the tabletop."
    elif status.may_use_tabletop:
        lines.append("# or, if every side will bring miniatures: FIGHT TABLETOP")
    for place, bases in status.places.items() if set(status.places) - {"space"} else ():
        more = {"world": ["CLOSE starts you beside it"], "giant": ["BAND 1 to 6 sets its pull"]}
        remarks = [f"with {bases} of your bases"] * bool(bases) + more.get(place, [])
        lines.append(f"# DEFEND AT {place.upper()}" + f"   # {'; '.join(remarks)}" * bool(remarks))
    return [
        *layout.section("What the sensors show", forces),
        layout.paragraph(f"{waiting_line(reader, status.slug)} {silence}"),
        layout.link("The battle on the site", status.url),
        layout.heading("Your answer"),
        layout.verbatim(lines),
    ]


def _rule_changes(side: Side, answered: int) -> list[str]:
    """Those since this side was last asked."""
    told = side.battle.steps.filter(number__gte=answered).values_list("rules", flat=True)
    return battle_changes(min(told), RULES_VERSION)


def _table(
    reader: User, side: Side, status: BattleStatus, answered: int
) -> tuple[list[Block], Callable[[], str]]:
    """Everything since this side was last asked."""
    viewer = board.as_side(side)
    view, events = board.latest_table(viewer), board.events_since(viewer, answered)
    # Even if the computer has since flown the approach.
    opens = board.table_after(viewer, answered + 1).turn <= 1
    blocks = [layout.paragraph(_opening(reader, status)), layout.picture("The plot of the battle")]
    blocks += layout.section("What happened", _log(events, view))
    blocks += layout.section("The field", _field(view))
    for tag in sorted(view.tags, key=lambda tag: tag != view.tag):
        pieces = [_ship(view, ship, opens) for ship in view.ships if ship.side == tag]
        pieces += [_group(g) for g in view.groups if g.side == tag and g.status != "lost"]
        blocks += layout.section("Your ships" if tag == view.tag else f"{tag}'s ships", pieces)
    blocks += layout.section("On no side", [_ship(view, s, opens) for s in view.ships if s.neutral])
    blocks += layout.section("Terrain", legend_lines(view.terrain, with_rules=opens))
    blocks += layout.section("Markers", [_marker(marker) for marker in view.markers])
    blocks.append(layout.link("The battle on the site", status.url))
    if status.stage:
        advice = (
            "Copy these lines to the top of your reply, and take the # off any that you want."
            " Reply HELP for the list of orders, or SUGGEST for what the computer would do."
        )
        blocks += [layout.heading("Your orders"), layout.paragraph(advice)]
        blocks.append(layout.verbatim(["ORDERS", *template(view, status.stage), "READY", "END"]))
    latest = max((event.turn for event in events if isinstance(event, Moved)), default=0)
    moves = [event for event in events if event.turn == latest]
    return blocks, lambda: pictures.battle_plot(view, moves, colour_order(side.battle))


def _opening(reader: User, status: BattleStatus) -> str:
    if status.holders is None:
        return f"You command {status.you}. {waiting_line(reader, status.slug)}"
    holders = listed("you" if tag == status.you else tag for tag in status.holders) or "nobody"
    return f"The battle ended on turn {status.turn}, and {holders} held the field."


def _log(events: list[Event], view: View) -> list[str]:
    """Moves are left out, since the plot and the lists of ships show where they ended."""
    lines = [
        f"Turn {event.turn}: " * bool(event.turn)
        + report.sentence(event, view)
        + f" Dice: {report.dice_in_words(event.dice, report.first_die(event))}." * bool(event.dice)
        for event in events
        if not isinstance(event, Moved | Displaced | TurnBegan)
    ]
    earlier = len(lines) - _MAX_LOG_LINES
    return [f"({earlier} earlier lines are on the site.)"] * (earlier > 0) + lines[-_MAX_LOG_LINES:]


def _field(view: View) -> list[str]:
    if view.field is None:
        return []
    reasons = [f"{ship} {reason}" for ship, reason in view.field.uncounted.items()]
    return [view.field.words, *([f"Not counted: {'; '.join(reasons)}."] if reasons else [])]


def _ship(view: View, ship: Ship, first_sight: bool) -> str:
    title = f"{ship.id} {ship.design.name}"
    if not ship.active:
        return f"{title}: {whereabouts(view, ship)}."
    facts = [
        f"at {ship.at[0]:.1f}, {ship.at[1]:.1f}",
        f"course {ship.facing}",
        f"speed {ship.speed}",
    ]
    if ship.known == Known.EVERYTHING:
        words, layers = race_of(ship.design).words, "+".join(map(str, ship.armour[::-1]))
        facts += [
            f"thrust {ship.thrust}",
            f"{words.get('hull', 'hull')} {ship.hull}/{ship.design.hull}",
        ]
        facts += [f"{words.get('armour', 'armour')} {layers}"] * bool(ship.design.armour)
        facts += [*_harm(ship), *described(ship.effects), *losses(ship), *notes(ship)]
    arms = f" {armament(ship.design)}." if first_sight and ship.known >= Known.SYSTEMS else ""
    return f"{title}: {'; '.join(facts)}.{arms}"


def _harm(ship: Ship) -> Iterator[str]:
    out = []
    for fitting in (each for each in ship.systems if each.hits):
        if state_of(ship, fitting) == "damaged":
            yield f"{fitting.name} {'at half thrust' if fitting.type == DRIVE else 'damaged'}"
        else:
            out.append(fitting.name)
    if out:
        yield f"{listed(out)} out"


def _group(group: Group) -> str:
    place = f"at {group.at[0]:.1f}, {group.at[1]:.1f}" if group.flying else group.status
    return f"{group.id}: {group.strength} {group.kind.replace('_', '-')} fighters, {place}."


def _marker(marker: Marker) -> str:
    place = f"on {marker.host}" if marker.host else f"at {marker.at[0]:.1f}, {marker.at[1]:.1f}"
    facts = [place, f"radius {marker.radius:g}" * bool(marker.radius), marker.note]
    return f"{marker.side}'s {marker.id}: {'; '.join(filter(None, facts))}."
