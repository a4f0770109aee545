"""Weapons left over from another war: deadfall torpedoes and a minefield (H28, H29)."""

from rulebook.battle.geometry import (
    CLOCK,
    Point,
    along,
    direction_to,
    distance,
    distance_to_line,
    shown,
    towards,
    within,
)
from rulebook.battle.pieces import Ship
from rulebook.battle.terrain.battlezone import LAID_LAST, Site, is_clear, phenomenon, square_of
from rulebook.battle.terrain.features import STILL, Feature
from rulebook.battle.terrain.hazards import (
    FAST,
    SLOW,
    attack_dice,
    batter,
    deflection,
    is_escort,
    nearest_ship,
    prey,
)
from rulebook.battle.terrain.kinds import (
    add,
    announce,
    each_feature,
    features,
    name_of,
    remove,
    tally,
    terrain,
)
from rulebook.battle.terrain.passage import exposed
from rulebook.battle.terrain.phenomena.fields import AsteroidField, field_shape
from rulebook.battle.terrain.phenomena.strays import Stray, first_loss, shoot_down
from rulebook.battle.terrain.places.giant import Abyss
from rulebook.battle.terrain.shapes import Shape, disc
from rulebook.battle.terrain.sight import obstruction
from rulebook.battle.turn import Phase, Turn, during

TORPEDOES, MINEFIELD, MINE = "deadfall-torpedoes", "derelict-minefield", "derelict-mine"
ALARM_RANGE = TORPEDO_RUN = 12
MINE_MOVE, MINE_BLAST, MINE_DICE = 4, 3, 8

LAID_LAST.update((MINEFIELD, "old-battlefield"))


@terrain(TORPEDOES)
class DeadfallTorpedoes(Stray):
    title = "deadfall salvo"
    code = "TORP"
    rule = "H28"
    about = (
        "They wake when a ship ends its move within 12 MU and in sight, fly at it, and run straight"
        " on at 12 MU a turn. Each that point defence misses rolls an attack die."
    )

    def label(self, feature: Feature) -> str:
        return f"{feature.strength} deadfall torpedoes"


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


@phenomenon(TORPEDOES)
def lay_torpedoes(site: Site) -> None:
    site.put(TORPEDOES, lambda at: disc(at, 1), strength=site.turn.roll() + 2)


@phenomenon(MINEFIELD)
def lay_minefield(site: Site) -> None:
    turn, shape_at = site.turn, field_shape(site)
    neighbours = [
        f for f, k in each_feature(turn.battle) if k.tangible and not isinstance(k, Abyss)
    ]
    for _ in range(20 if neighbours else 0):
        beside, gap = turn.dice.choice(neighbours).shape, turn.dice.d6()
        shape = _edge_to_edge(beside, shape_at(beside.centre), CLOCK[turn.dice.roll(12)], gap)
        if is_clear(turn.battle, shape) and square_of(turn.battle).holds(shape.centre):
            site.add(MINEFIELD, shape)
            return
    site.put(MINEFIELD, shape_at)


def _edge_to_edge(fixed: Shape, shape: Shape, bearing: Point, gap: int) -> Shape:
    """Slide one shape out from another until that much space lies between them."""
    while shape.overlaps(fixed) or fixed.gap(shape.nearest(fixed.nearest(shape.centre))) < gap:
        shape = shape.moved(bearing, 0.25)
    return shape


@phenomenon("old-battlefield")
def lay_old_battlefield(site: Site) -> None:
    (lay_torpedoes if site.turn.roll() <= 3 else lay_minefield)(site)


def _quarry(turn: Turn) -> list[Ship]:
    return [ship for ship in prey(turn.battle) if exposed(ship)]


@during(Phase.STRIKES, 25)
def torpedoes_run(turn: Turn) -> None:
    for salvo in features(turn.battle, TORPEDOES):
        if salvo.drift == STILL:
            _wake(turn, salvo)
        if salvo.drift != STILL:
            _run(turn, salvo)


def _wake(turn: Turn, salvo: Feature) -> None:
    at = salvo.shape.centre
    near = [ship for ship in _quarry(turn) if within(distance(at, ship.at), ALARM_RANGE)]
    seen = [s for s in near if not obstruction(turn.battle, at, s.at, ignoring="hulk")]
    if target := nearest_ship(turn, at, seen):
        salvo.drift = along(STILL, direction_to(at, target.at), TORPEDO_RUN)
        announce(turn, salvo, "wakes")


def _run(turn: Turn, salvo: Feature) -> None:
    start = salvo.shape.centre
    end = along(start, salvo.drift, 1)
    if loss := first_loss(turn, salvo, end, bodies=True):
        end = towards(start, end, loss[0])
    crossed = [ship for ship in _quarry(turn) if within(distance_to_line(start, end, ship.at), 1)]
    for ship in sorted(crossed, key=lambda each: distance(start, each.at)):
        if salvo.strength and ship.active:
            salvo.strength = max(0, salvo.strength - shoot_down(turn, ship, salvo))
            hits = attack_dice(turn, salvo.strength)
            salvo.strength -= hits
            batter(turn, salvo, ship, "is attacked by {it}", hits)
    salvo.shape = disc(end, 1)
    if loss or not salvo.strength:
        remove(turn, salvo, f"is lost to {name_of(loss[1])}" if loss else "is spent")
    elif not square_of(turn.battle).holds(end):
        remove(turn, salvo, "has left the table")
    else:
        announce(turn, salvo, f"runs on to {shown(end)}")


@during(Phase.STRIKES, 26)
def mines_hunt(turn: Turn) -> None:
    for field in features(turn.battle, MINEFIELD):
        for ship in _quarry(turn):
            if within(field.shape.gap(ship.at), ALARM_RANGE):
                _disturb(turn, field, ship)
    for mine in features(turn.battle, MINE):
        if target := nearest_ship(turn, mine.shape.centre, _quarry(turn)):
            _hunt(turn, mine, target)


def _disturb(turn: Turn, field: Feature, ship: Ship) -> None:
    noise = (ship.speed > FAST) - (ship.speed <= SLOW) - is_escort(ship)
    if turn.roll() + noise >= 5:
        shape = disc(field.shape.nearest(ship.at), 0.6)
        mine = add(turn, MINE, field.origin, shape, tied_to=field.id)
        tally(turn, field)
        announce(turn, mine, f"breaks free at {shown(shape.centre)}")


def _hunt(turn: Turn, mine: Feature, target: Ship) -> None:
    end = towards(mine.shape.centre, target.at, MINE_MOVE)
    if loss := first_loss(turn, mine, end):
        remove(turn, mine, f"is lost to {name_of(loss[1])}")
    elif within(distance(end, target.at), MINE_BLAST):
        hits = attack_dice(turn, MINE_DICE // 2 if shoot_down(turn, target, mine) else MINE_DICE)
        batter(turn, mine, target, "sets off {it}", hits, deflection(turn.battle, target))
        remove(turn, mine)
    else:
        mine.shape = disc(end, 0.6)
