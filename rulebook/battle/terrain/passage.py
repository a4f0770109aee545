"""Ships meeting terrain: along their paths, or when it sweeps over them (X1, H2)."""

from collections.abc import Iterator

from rulebook.battle.engine.obstacles import exposed
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import TERRAIN, each_feature
from rulebook.battle.model.features import STILL, Feature
from rulebook.battle.model.geometry import Leg, Point
from rulebook.battle.model.pieces import Ship
from rulebook.battle.phases.ending import end_if_decided
from rulebook.battle.sequence import MovementPhase, StartPhase


def met_along(ship: Ship, legs: tuple[Leg, ...], terrain: list[Feature]) -> list[Feature]:
    """In the order met."""
    found = [(TERRAIN[f.kind].touched(f, legs, ship), index) for index, f in enumerate(terrain)]
    return [terrain[index] for _, index in sorted(pair for pair in found if pair[0] is not None)]


def encounter(step: Step, feature: Feature, ship: Ship) -> None:
    """A feature acts on a ship at most once a turn."""
    if exposed(ship) and first_meeting(step, feature, ship.id):
        TERRAIN[feature.kind].meet(step, feature, ship)


def first_meeting(step: Step, feature: Feature, piece_id: str) -> bool:
    meeting = f"{piece_id} {feature.id}"
    if meeting in step.battle.meetings:
        return False
    step.battle.meetings.append(meeting)
    return True


@during(StartPhase.MEETINGS_WITH_TERRAIN_ARE_FORGOTTEN)
def forget_meetings(step: Step) -> None:
    step.battle.meetings = []


# Again later, for a ship that flew on after a failed jump, or that arrived by FTL.
@during(MovementPhase.SHIPS_MEET_TERRAIN)
@during(MovementPhase.SHIPS_MEET_TERRAIN_AFTER_JUMPS)
def meet_terrain(step: Step) -> None:
    for ship in step.battle.ships_on_table() if step.battle.terrain else ():
        legs = step.paths.get(ship.id) or (Leg(ship.at, ship.at, ship.facing),)
        for feature in met_along(ship, legs, step.battle.terrain):
            encounter(step, feature, ship)


def swept_ships(step: Step, feature: Feature, shift: Point) -> Iterator[Ship]:
    reach = TERRAIN[feature.kind].reach
    return (s for s in step.battle.ships_on_table() if feature.shape.sweeps(s.at, shift, reach))


def sweep_across(step: Step, feature: Feature, shift: Point) -> None:
    """Move a feature, which meets every ship that it passes over."""
    for ship in list(swept_ships(step, feature, shift)):
        encounter(step, feature, ship)
    feature.shape = feature.shape.moved(shift)


@during(MovementPhase.TERRAIN_DRIFTS)
def drift(step: Step) -> None:
    for feature, kind in each_feature(step.battle):
        if kind.moves_first and feature.drift != STILL:
            sweep_across(step, feature, feature.drift)


@during(StartPhase.BATTLE_ENDS_IF_HAZARDS_DECIDED_IT)
def end_if_swept_away(step: Step) -> None:
    """What happens before orders may leave nobody to fight."""
    if step.battle.terrain:
        end_if_decided(step)
