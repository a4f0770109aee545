"""Letters about a battle: the contact, each turn that needs orders, and the end."""

from collections.abc import Callable

from campaign.models import Campaign
from mailroom.letters import assaults, battle_orders, battle_ships, layout, pictures
from mailroom.letters.layout import Block, Draft
from mailroom.models import Letter
from players import outbox
from players.models import OutboxEntry, User
from players.replies import ReplyTarget
from rulebook.battle.model.events import Event, Fired, OrderRefused
from rulebook.battle.model.pieces import NEUTRAL, Known, Ship
from rulebook.battle.model.state import View
from rulebook.battle.terrain.legend import legend_lines
from rulebook.battle.views import recap, roster
from rulebook.battle.views.summary import summary
from rulebook.orders.immediate import Dice
from rulebook.strategy.wording import class_list, listed
from rulebook.versions import RULES_VERSION, battle_changes
from tactical.models import Battle, FightingStage, Side
from tactical.pages.sides import colour_order
from tactical.services import board, orders
from tactical.services.access import sides_played_by
from tactical.services.assaults import turns_seen
from tactical.services.notices import letters_about
from tactical.services.outbox_records import BattleMovedOn, BattleReminder
from tactical.services.status import BattleStatus, battle_status, status_of

_MOST_NEWS = 20  # lines, which only a letter about many turns comes near
_ENDINGS = {
    "victory": "ended",
    "ceasefire": "ended in a ceasefire",
    "stalemate": "ended in stalemate",
    "turn limit": "reached its limit",
}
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
    told = _steps_told(reader, side)
    if not status.step:
        blocks = _contact(status, reader)
    elif status.deck_url:
        turns = [fight for _, fight in turns_seen(side, told[0])]
        blocks = assaults.deck_letter(turns, waiting_line(reader, status.slug), status.deck_url)
        stage = f"turn {turns[-1].view.turn + 1}" + f" aboard {turns[-1].ship}" * (
            not status.deck_only
        )
    else:
        blocks, draw = _table(reader, side, status, told)
    if status.step:
        # After the letter's first block, which says how things stand.
        blocks[1:1] = [
            *(layout.paragraph(moves.text) for moves in status.computer_moves),
            *layout.section("The rules have changed", _rule_changes(side, told[0])),
        ]
    title = "the end" if ended else stage or (f"turn {status.turn}" if status.step else "contact")
    return Draft(
        subject=f"{status.title}: {title}",
        blocks=blocks,
        weight="notice" if ended and campaign else "report",
        campaign=campaign,
        reply_target=ReplyTarget("battle", status.slug, status.step),
        awaits_reply=not ended,
        draw=draw,
    )


def battle_reminder(reader: User, record: BattleReminder) -> Draft | None:
    draft = battle(reader, record)
    if draft and draft.awaits_reply:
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
    silence = (
        f"If you say nothing, {_BY_SILENCE.get(status.choice, 'the computer fights for you')}."
    )
    if status.must_use_tabletop:
        silence = "Then the battle goes to the tabletop."
    return [
        *layout.section("What the sensors show", forces),
        layout.paragraph(f"{waiting_line(reader, status.slug)} {silence}"),
        *([layout.paragraph(status.cut_off)] if status.cut_off else []),
        *battle_orders.before_battle(status),
        layout.link("The battle on the site", status.url),
    ]


def _steps_told(reader: User, side: Side) -> list[int]:
    """Earlier steps that the reader has answered or been mailed about: the latest first, then 0."""
    battle = side.battle
    if not battle.step or not battle.terms.lets_command(side.tag):
        return [0]
    mailed = OutboxEntry.objects.filter(
        recipient=reader,
        key__startswith=letters_about(battle),
        letter__state__in=(Letter.State.QUEUED, Letter.State.SENT),
    )
    records = (outbox.read(entry, BattleMovedOn) for entry in mailed)
    steps = {0, *side.order_sets.values_list("step", flat=True), *(r.step for r in records if r)}
    return sorted((step for step in steps if step < battle.step), reverse=True)


def _rule_changes(side: Side, since: int) -> list[str]:
    told = side.battle.steps.filter(number__gte=since).values_list("rules", flat=True)
    return battle_changes(min(told), RULES_VERSION)


def _last_table(viewer: board.Viewer, told: list[int], stage: str = "") -> tuple[int, View | None]:
    """The last step at which the reader was shown the ships, as no deck assault's letter does."""
    for step in filter(None, told):
        table = board.table_after(viewer, step)
        if not table.fight and table.waiting and stage in ("", table.waiting.stage):
            return step, table
    return 0, None


def _table(
    reader: User, side: Side, status: BattleStatus, told: list[int]
) -> tuple[list[Block], Callable[[], str]]:
    """How the battle stands, and all that has happened since the reader was last told."""
    viewer = board.as_side(side)
    since, before = _last_table(viewer, told)
    view, events = board.latest_table(viewer), board.events_since(viewer, since)
    site = layout.link("The battle on the site", status.url)
    if view.result and not view.waiting:
        ending = f"{_ENDINGS[view.result.ending]} on turn {view.turn}"
        return [
            Block("bullets", summary(view).lines),
            layout.paragraph(f"You commanded {status.you}. The battle {ending}."),
            *battle_ships.survivors(view),
            *_what_happened(view, events),
            layout.buttons({"The dice": [str(Dice())]}),
            site,
        ], str
    opens = before is None or not before.turn
    blocks = [
        Block("bullets", summary(view, before).lines),
        layout.paragraph(f"You command {status.you}. {waiting_line(reader, status.slug)}"),
        layout.picture("The plot of the battle"),
    ]
    for tag in (view.tag, *(tag for tag in view.tags if tag != view.tag), NEUTRAL):
        blocks += battle_ships.fleet(view, tag)
        if tag == view.tag and opens and view.turn:
            blocks.append(layout.note(battle_ships.KEY))
    blocks += _what_happened(view, events)
    blocks += battle_ships.markers(view)
    blocks += layout.section("Terrain", legend_lines(view.terrain, with_rules=not before))
    blocks += layout.section("Weapons", roster.weapons(_newly_known(view, before)))
    if status.stage:
        is_fighting = status.stage in (FightingStage.ORDERS, FightingStage.FIRE)
        suggested = orders.suggest_orders(reader, status.slug).text if is_fighting else ""
        has_dice = any(isinstance(event, Fired) for event in events)
        _, plotted = _last_table(viewer, told, FightingStage.ORDERS)
        blocks += battle_orders.in_battle(view, plotted, suggested, has_dice)
    return [*blocks, site], lambda: pictures.battle_plot(view, colour_order(side.battle))


def _newly_known(view: View, before: View | None) -> list[Ship]:
    shown = {ship.id for ship in before.ships if ship.known >= Known.SYSTEMS} if before else set()
    return [ship for ship in view.ships if ship.status != "destroyed" and ship.id not in shown]


def _what_happened(view: View, events: list[Event]) -> list[Block]:
    blocks = layout.section(
        "Not carried out",
        [f"{event.text}: {event.reason}" for event in events if isinstance(event, OrderRefused)],
    )
    if turns := [event.turn for event in events if isinstance(event, Fired)]:
        span = f"turn {turns[0]}" if turns[0] == turns[-1] else f"turns {turns[0]} to {turns[-1]}"
        rows = [
            [each.attacker, each.target, f"{each.damage}{', destroyed' if each.destroyed else ''}"]
            for each in recap.attacks(view, events)
        ]
        blocks += [layout.heading(f"Fire in {span}"), layout.table(["By", "At", "Damage"], rows)]
    news = recap.news(events)
    if (earlier := len(news) - _MOST_NEWS) > 0:
        news = [f"({earlier} earlier lines are on the site.)", *news[earlier:]]
    return blocks + layout.section("Events", news)
