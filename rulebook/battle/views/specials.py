"""The special systems that a ship can be ordered to use now, each with what a board must ask."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rulebook.battle.engine.forms import TARGET, Blank, Choice, Form
from rulebook.battle.engine.gunnery import Weapon
from rulebook.battle.engine.kinds import KINDS, ammunition, called
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import arc_of, distance
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.state import View
from rulebook.battle.movement.projection import after_moving
from rulebook.battle.orders.vetting import Vetting
from rulebook.battle.phases.aimed_shots import hindrance_to_shot
from rulebook.battle.views.queries import table_arcs
from rulebook.orders.battle import BattleOrder, Use
from rulebook.ships.design import Arc
from rulebook.terms import ShipId


class Special(Struct, frozen=True):
    """One way to use any of some systems that are alike."""

    label: str
    systems: list[str]  # each takes one order
    word: str  # if one word leaves the gunners to choose whichever of them bears
    parts: list[str | Blank]  # what follows `USE ship system`
    arcs: tuple[Arc, ...]  # as they lie on the table
    reach: int


def specials(view: View, ship_id: ShipId, orders: Sequence[BattleOrder] = ()) -> list[Special]:
    ship, draft = view.ship_by_id[ship_id], Vetting(view, orders).draft
    alike: dict[tuple[Form, tuple[Arc, ...]], list[Fitting]] = {}
    for fitting in ship.systems:
        kind = KINDS[fitting.type]
        ready = kind.usable(fitting) and ammunition(ship, fitting) != 0
        if ready and kind.allowed(view.options) and draft.stage in kind.use_stages:
            for form in kind.forms(ship, fitting):
                arcs = () if isinstance(kind, Weapon) else table_arcs(ship, fitting.arcs)
                alike.setdefault((form, arcs), []).append(fitting)
    labels = [form.label for form, _ in alike]
    return [
        Special(
            label=f"{form.label} ({', '.join(arcs)})"
            if labels.count(form.label) > 1
            else form.label,
            systems=[mount.name for mount in mounts],
            word=_common_word(ship, mounts),
            parts=[_filled(view, draft.book, ship, mounts, part) for part in form.parts],
            arcs=arcs,
            reach=max((band.reach for band in KINDS[mounts[0].type].bands(mounts[0])), default=0),
        )
        for (form, arcs), mounts in alike.items()
    ]


def _common_word(ship: Ship, mounts: list[Fitting]) -> str:
    kind, stem = KINDS[mounts[0].type], mounts[0].name.split("-")[0]
    labels = {kind.label(each) for each in called(ship, stem)}
    return stem if isinstance(kind, Weapon) and len(labels) == 1 else ""


def _filled(
    view: View, book: OrderBook, ship: Ship, mounts: list[Fitting], part: str | Blank
) -> str | Blank:
    """A blank for a target gets the enemy's ships as they will stand, the nearest first."""
    if isinstance(part, str) or part.name != TARGET.name:
        return part
    firer = after_moving(view, ship, book)
    enemies = [after_moving(view, enemy, book) for enemy in view.targets()]
    enemies.sort(key=lambda enemy: distance(firer.at, enemy.at))
    choices = (_target(view, firer, mounts, enemy) for enemy in enemies)
    return replace(part, choices=(*part.choices, *choices))


def _target(view: View, ship: Ship, mounts: list[Fitting], enemy: Ship) -> Choice:
    shot = KINDS[mounts[0].type].is_shot(Use(ship.id, mounts[0].name, enemy.id))
    why = shot and hindrance_to_shot(view, ship, mounts, enemy)
    arc = arc_of(ship.at, ship.facing, enemy.at, ship.rolled)
    note = why or f"{distance(ship.at, enemy.at):.1f} MU, arc {arc}"
    return Choice(f"AT {enemy.id}", f"{enemy.id} {enemy.name}", note, doubtful=bool(why))
