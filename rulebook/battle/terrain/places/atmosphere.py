"""Skimming a world's air, by mishap or to brake (P10)."""

from collections.abc import Iterator
from fractions import Fraction

from rulebook.battle.engine.beam_dice import mean_beam_die, roll_beam_dice
from rulebook.battle.engine.damage import strike
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.obstacles import exposed
from rulebook.battle.engine.order_rules import WARNINGS, Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import TERRAIN, acted, features, name_of
from rulebook.battle.model.events import counted
from rulebook.battle.model.features import Air, Feature
from rulebook.battle.model.geometry import Leg
from rulebook.battle.model.pieces import Ship
from rulebook.battle.movement.projection import next_flight
from rulebook.battle.sequence import MovementPhase, VettingOrder
from rulebook.battle.terrain.hazards import share_lost
from rulebook.battle.terrain.lookout import NEAR_MISSES, Danger
from rulebook.battle.terrain.places.worlds import WORLD
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import Aerobrake

SKIM_HEIGHT, BRAKING_HEIGHT = 0.5, 1.0
DICE_IGNORED = {"none": 0, "partial": 6, "full": 12}

# The beam dice for each point of speed, and the speed lost.
AIR: dict[Air, tuple[Fraction, int]] = {
    "very thin": (Fraction(1, 3), 1),
    "thin": (Fraction(1, 2), 2),
    "standard": (Fraction(1), 4),
    "dense": (Fraction(2), 8),
}


def friction_dice(ship: Ship, speed: int, air: Air) -> int:
    return max(0, int(speed * AIR[air][0]) - DICE_IGNORED[ship.design.streamlining])


def drag(ship: Ship, air: Air, order: Aerobrake | None) -> int:
    """A ship that did not mean to brake loses as little speed as its hull allows."""
    full = AIR[air][1]
    if order:
        return full // 2 if order.half else full
    return {"none": full, "partial": full // 2, "full": 0}[ship.design.streamlining]


def skimmed(
    terrain: list[Feature], ship: Ship, legs: tuple[Leg, ...], braking: bool
) -> list[Feature]:
    return [
        world
        for world in terrain
        if world.air in AIR
        and world.shape.entry_on(legs, BRAKING_HEIGHT if braking else SKIM_HEIGHT) is not None
        and TERRAIN[world.kind].touched(world, legs, ship) is None
    ]


@order_rule(Aerobrake, "aerobrake", vetted=VettingOrder.MANOEUVRE)
def vet_aerobrake(draft: Draft, ship: Ship, order: Aerobrake) -> None:
    if order.half and ship.design.streamlining == "none":
        raise Refusal(f"{ship.name} is not streamlined, so it cannot halve the drag")
    if not any(world.air in AIR for world in features(draft.view, WORLD)):
        raise Refusal("there is no world with air in this battle")


@during(MovementPhase.SHIPS_SKIM_ATMOSPHERES)
def skim(step: Step) -> None:
    for ship in step.battle.ships_on_table() if step.battle.terrain else ():
        if ship.speed and exposed(ship) and not ship.orbit:
            legs, braking = step.paths.get(ship.id, ()), bool(_braking_order(step, ship))
            for world in skimmed(step.battle.terrain, ship, legs, braking):
                _meet_air(step, ship, world)


def _braking_order(step: Step, ship: Ship) -> Aerobrake | None:
    """A docked ship goes where its host does."""
    return step.book.find(ship.host or ship.id, Aerobrake)


def _meet_air(step: Step, ship: Ship, world: Feature) -> None:
    # Rerolls count, but do not pass armour.
    damage = roll_beam_dice(step, friction_dice(ship, ship.speed, world.air)).total
    ship.speed = max(0, ship.speed - drag(ship, world.air, _braking_order(step, ship)))
    note = f"skims the air of {{it}}: {damage} damage, and its speed is now {ship.speed}"
    acted(step, world, ship, note, "P10")
    strike(step, ship, Harm([damage]), world.id)


def _taking(ship: Ship, flight: Flight, world: Feature) -> str:
    return (
        f"taking {counted(friction_dice(ship, flight.speed, world.air), 'beam die', 'beam dice')}"
    )


@NEAR_MISSES.add()
def air_ahead(terrain: list[Feature], ship: Ship, flight: Flight) -> Iterator[Danger]:
    moving = flight.speed and not flight.orbit
    for world in skimmed(terrain, ship, flight.legs, braking=False) if moving else ():
        damage = mean_beam_die() * friction_dice(ship, flight.speed, world.air)
        # Short of certain, so that a helmsman would rather skim than crash.
        loss = min(0.8, share_lost(ship, damage))
        yield Danger(world.id, loss, f"skim {name_of(world)}, {_taking(ship, flight, world)}")


@WARNINGS.add()
def braking_ahead(draft: Draft) -> Iterator[str]:
    view = draft.view
    for ship in view.ships_of(view.tag) if draft.stage == "orders" else ():
        if order := draft.book.find(ship.id, Aerobrake):
            flight = next_flight(view, ship, draft.book)
            worlds = skimmed(view.terrain, ship, flight.legs, braking=True)
            if not worlds or flight.orbit:
                yield f"{ship.id} will not fly within 1 MU of any air, so it cannot aerobrake"
            else:
                slower = drag(ship, worlds[0].air, order)
                yield f"{ship.id} will brake by {slower}, {_taking(ship, flight, worlds[0])}"
