"""A derelict minefield, and the mines that break free of it (H29)."""

from rulebook.battle.engine.sight import body_between
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import (
    add,
    announce,
    each_feature,
    features,
    name_of,
    remove,
    tally,
    terrain,
)
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    Point,
    distance,
    shown,
    towards,
    within,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.shapes import Shape, disc
from rulebook.battle.sequence import StrikesPhase
from rulebook.battle.terrain.battlezone import LAID_LAST, Site, is_clear, phenomenon, square_of
from rulebook.battle.terrain.hazards import (
    FAST,
    SLOW,
    attack_dice,
    batter,
    deflection,
    is_escort,
    nearest_ship,
)
from rulebook.battle.terrain.phenomena.fields import AsteroidField, field_shape
from rulebook.battle.terrain.phenomena.strays import (
    ALARM_RANGE,
    Stray,
    first_loss,
    quarry,
    shoot_down,
)
from rulebook.battle.terrain.places.giant import Abyss

MINEFIELD, MINE = "derelict-minefield", "derelict-mine"
MINE_MOVE, MINE_BLAST, MINE_DICE = 4, 3, 8
LAID_LAST.add(MINEFIELD)


@terrain(MINEFIELD)
class DerelictMinefield(AsteroidField):
    title = "derelict minefield"
    code = "MINE"
    rule = "H29"
    about = f"A ship within 12 MU may free a mine, likelier if it is fast. {AsteroidField.about}"
    usual_size = 0


@terrain(MINE)
class DerelictMine(Stray):
    title = "derelict mine"
    code = "MINE"
    rule = "H29"
    about = (
        "It moves 4 MU a turn towards the nearest ship, and within 3 MU explodes for 8 attack dice,"
        " or 4 if point defence scores a kill."
    )


@phenomenon(MINEFIELD)
def lay_minefield(site: Site) -> None:
    step, shape_at = site.step, field_shape(site)
    neighbours = [
        f for f, k in each_feature(step.battle) if k.tangible and not isinstance(k, Abyss)
    ]
    for _ in range(20 if neighbours else 0):
        beside, gap = step.dice.choice(neighbours).shape, step.dice.d6()
        shape = _edge_to_edge(beside, shape_at(beside.centre), CLOCK[step.dice.roll(12)], gap)
        if is_clear(step.battle, shape) and square_of(step.battle).holds(shape.centre):
            site.add(MINEFIELD, shape)
            return
    site.put(MINEFIELD, shape_at)


def _edge_to_edge(fixed: Shape, shape: Shape, bearing: Point, gap: int) -> Shape:
    """Slide one shape out from another until that much space lies between them."""
    while shape.overlaps(fixed) or fixed.gap(shape.nearest(fixed.nearest(shape.centre))) < gap:
        shape = shape.moved(bearing, 0.25)
    return shape


@during(StrikesPhase.MINEFIELDS_HUNT)
def mines_hunt(step: Step) -> None:
    for field in features(step.battle, MINEFIELD):
        for ship in quarry(step):
            if within(field.shape.gap(ship.at), ALARM_RANGE):
                _disturb(step, field, ship)
    for mine in features(step.battle, MINE):
        if target := nearest_ship(step, mine.shape.centre, quarry(step)):
            _hunt(step, mine, target)


def _disturb(step: Step, field: Feature, ship: Ship) -> None:
    noise = (ship.speed > FAST) - (ship.speed <= SLOW) - is_escort(ship)
    if step.roll() + noise >= 5:
        shape = disc(field.shape.nearest(ship.at), 0.6)
        mine = add(step, MINE, field.origin, shape, tied_to=field.id)
        tally(step, field)
        announce(step, mine, f"breaks free at {shown(shape.centre)}")
    else:
        step.note(ship, "H29", f"stirs no mine in {name_of(field)}")


def _hunt(step: Step, mine: Feature, target: Ship) -> None:
    end = towards(mine.shape.centre, target.at, MINE_MOVE)
    if loss := first_loss(step, mine, end):
        remove(step, mine, f"is lost to {name_of(loss[1])}")
    elif within(distance(end, target.at), MINE_BLAST) and not body_between(
        step.battle, end, target.at
    ):
        hits = attack_dice(step, MINE_DICE // 2 if shoot_down(step, target, mine) else MINE_DICE)
        batter(step, mine, target, "sets off {it}", hits, deflection(step.battle, target))
        remove(step, mine)
    else:
        mine.shape = disc(end, 0.6)
