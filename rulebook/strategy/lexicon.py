"""The names that a faction's orders may use, from its view and nothing else."""

from rulebook.orders.campaign import SetTactics
from rulebook.orders.grammar import IN_CAMPAIGNS
from rulebook.orders.plain.lexicon import KnownShip, Lexicon
from rulebook.ships.classes import class_of
from rulebook.ships.condition import Damage
from rulebook.strategy.fleets import Fleet, Ship, is_picket
from rulebook.strategy.planning.yards import usual_fleet
from rulebook.strategy.standing import by_name
from rulebook.strategy.view import View


def lexicon_of(view: View) -> Lexicon:
    faction = view.faction
    yards = view.workshops or ([faction.home] if view.turn == 0 else [])
    # New ships join these, which the same turn's orders may then name.
    expected = {usual_fleet(view, hex, bases): "" for hex in yards for bases in (False, True)}
    return Lexicon(
        kinds=IN_CAMPAIGNS,
        tag=faction.tag,
        turn=view.turn,
        ships=tuple(_known(view, fleet, ship) for fleet in view.fleets for ship in fleet.ships),
        fleets=expected | {fleet.name: fleet.hex for fleet in view.fleets},
        catalogue={name: class_of(view.designs[name]) for name in faction.catalogue},
        places={system.hex: system.name for system in view.systems},
        yards=tuple(yards),
        berths=tuple(expected),
        home=faction.home,
        factions={banner.tag: banner.name for banner in view.factions},
        suitors=faction.offers_received,
        offers=tuple(
            (offer.number, offer.by) for offer in faction.offers if offer.to == faction.tag
        ),
        tactics={fleet.name: tactics_of(view, fleet) for fleet in view.fleets},
        standing=tuple(by_name(view, order) for order in faction.standing),
    )


def tactics_of(view: View, fleet: Fleet) -> SetTactics:
    refuge = view.place_name(fleet.retreat_to) if fleet.retreat_to else None
    stance, flee_at = fleet.tactics.stance, fleet.tactics.flee_at
    return SetTactics(fleet.name, stance, flee_at, refuge, fleet.fight, fleet.defend_at)


def _known(view: View, fleet: Fleet, ship: Ship) -> KnownShip:
    worn = bool(ship.condition.spent) or ship.condition.damage != Damage()
    ship_class = class_of(view.designs[ship.design])
    picket = is_picket(fleet, view.designs)
    return KnownShip(
        ship.id, ship.name, ship.design, ship_class, fleet.name, fleet.hex, worn, picket=picket
    )
