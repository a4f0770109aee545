"""The helm orders that the computer turns into plots, and when any standing order lapses."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rulebook.battle.engine.knowledge import as_seen
from rulebook.battle.engine.order_rules import ANY_STAGE, WARNINGS, Draft, order_rule
from rulebook.battle.engine.standing import in_play
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import subject_of
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import IN_THE_BATTLE, Ship
from rulebook.battle.model.state import BattleState
from rulebook.battle.sequence import StartPhase, VettingOrder
from rulebook.orders.battle import Attack, Auto, BattleOrder, Escort, Fire, Form, Pursue
from rulebook.orders.names import Refusal
from rulebook.terms import ShipId, Tag

CONTACT_RANGE = 36


_helm_rule = partial(
    order_rule,
    slot="helm",
    stages=ANY_STAGE,
    statuses=IN_THE_BATTLE,
    vetted=VettingOrder.HELM,
    standing=True,
)


@_helm_rule(Auto)
def vet_auto(draft: Draft, ship: Ship, order: Auto) -> None:
    """Any ship may be handed over."""


@WARNINGS.add()
def never_asked_again(draft: Draft) -> Iterator[str]:
    view = draft.view
    own = [ship for ship in view.ships if ship.side == view.tag and in_play(ship)]
    autos = [draft.book.find(ship.id, Auto) for ship in own]
    if autos and all(auto and not (auto.until_contact or auto.ask) for auto in autos):
        yield (
            "With every ship on AUTO, the computer fights the rest of the battle without asking"
            " you. To be asked each turn, add ASK ME"
        )


@_helm_rule(Pursue)
def vet_pursue(draft: Draft, ship: Ship, order: Pursue) -> None:
    draft.enemy(order.target)


@_helm_rule(Form)
def vet_form(draft: Draft, ship: Ship, order: Form) -> None:
    leader: ShipId | None = draft.friend(order.leader).id
    while leader:
        if leader == ship.id:
            raise Refusal(f"{ship.id} would be following itself")
        follows = draft.book.find(leader, Form)
        leader = follows.leader if follows else None


@during(StartPhase.STANDING_ORDERS_LAPSE)
def lapse_orders(step: Step) -> None:
    """End standing orders that have run their course, so that the side is asked for new ones."""
    battle = step.battle
    for side in battle.sides.values():
        waits = any(isinstance(order, Auto) and order.until_contact for order in side.orders)
        contact = waits and _in_contact(battle, side.tag)
        kept = (_what_stands(battle, side.tag, order, contact) for order in side.orders)
        side.orders = [order for order in kept if order is not None]


def _what_stands(
    battle: BattleState, tag: Tag, order: BattleOrder, contact: bool
) -> BattleOrder | None:
    if _finished(battle, subject_of(order)):
        return None
    match order:
        case Auto(until_contact=True) if contact:
            return None
        case Pursue(target=other) | Attack(target=other):
            return order if _still(battle, tag, other, hostile=True) else None
        case Escort(target=other) | Form(leader=other):
            return order if _still(battle, tag, other, hostile=False) else None
        case Fire():
            targets = tuple(t for t in order.targets if _still(battle, tag, t, hostile=True))
            return replace(order, targets=targets) if targets else None
    return order


def _still(battle: BattleState, tag: Tag, piece_id: str, hostile: bool) -> bool:
    """It is there, and has not changed sides as a prize does."""
    piece = battle.group_by_id.get(piece_id) or battle.ship_by_id[piece_id]
    return battle.hostile(tag, piece.side) == hostile and not _gone(battle, tag, piece_id)


def _gone(battle: BattleState, tag: Tag, piece_id: str) -> bool:
    """As far as that side knows."""
    if group := battle.group_by_id.get(piece_id):
        return not group.flying and not battle.sides[tag].blind
    seen = as_seen(battle, tag, battle.ship_by_id[piece_id])
    return seen is not None and seen.status not in IN_THE_BATTLE


def _finished(battle: BattleState, subject: str) -> bool:
    if group := battle.group_by_id.get(subject):
        return group.status == "lost"
    return battle.ship_by_id[subject].status in ("destroyed", "jumped", "vanished", "struck")


def _in_contact(battle: BattleState, tag: Tag) -> bool:
    """Something hostile is within 36 MU, or will be after a turn on present courses."""
    enemies = [ship for ship in battle.enemies_of(tag) if as_seen(battle, tag, ship)]
    threats = [(enemy.at, enemy.coasted()) for enemy in enemies]
    if not battle.sides[tag].blind:
        threats += [(g.at, g.at) for g in battle.flying_groups() if battle.hostile(tag, g.side)]
        threats += [(m.at, m.at) for m in battle.markers if battle.hostile(tag, m.side)]
    return any(
        within(min(distance(ship.at, now), distance(ship.coasted(), soon)), CONTACT_RANGE)
        for ship in battle.ships_of(tag)
        for now, soon in threats
    )
