"""Scripted campaign players, each with one cheap trick. They see only their own views."""

from msgspec.structs import replace

from computer.campaign.admiral import campaign_orders
from computer.campaign.catalogue import Catalogue
from rulebook.dice import KeyedDice
from rulebook.orders.campaign import CampaignOrder, Move
from rulebook.orders.parser import Line, canonical
from rulebook.strategy.hexes import distance
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.planning.yards import order_for
from rulebook.strategy.view import View
from rulebook.terms import Tag


class Trickster:
    """It plays as the admiral does, and offers everyone a truce on every turn."""

    def enemies(self, known: View) -> list[Tag]:
        """Those with which it wants no truce this turn."""
        return []

    def orders(self, known: View) -> str:
        return campaign_orders(known)


class Squatter(Trickster):
    """It sends a scout to every system, and then leaves its faction to the caretaker."""

    def orders(self, known: View) -> str:
        home, scout = known.faction.home, known.designs[Catalogue(known).picket.name]
        if known.turn == 0:
            return _accepted(known, [order_for(scout, home)])
        if known.turn > 3:
            return "" if known.turn <= 3 + known.options.caretaker_after else _caretaker(known)
        sent = {fleet.route[-1] if fleet.route else fleet.hex for fleet in known.fleets}
        orders: list[CampaignOrder] = []
        for system in sorted(known.systems, key=lambda each: distance(home, each.hex)):
            if system.hex not in sent:
                name = f"Scout {known.turn}-{system.hex}"
                orders += [order_for(scout, home, fleet=name), Move(name, system.hex)]
        return _accepted(known, orders)


class Betrayer(Trickster):
    """Every third turn it breaks a truce, strikes on the next, and sues for peace on the third."""

    def enemies(self, known: View) -> list[Tag]:
        return [] if known.turn % 3 == 2 else [self._victim(known)]

    def orders(self, known: View) -> str:
        """It moves up under cover of the truce."""
        return campaign_orders(_at_war(known, [self._victim(known)]))

    def _victim(self, known: View) -> Tag:
        rivals = _rivals(known)
        return rivals[known.turn // 3 % len(rivals)]


class Sleeper(Trickster):
    """It keeps the peace and arms, and falls on everyone for the last five turns."""

    def enemies(self, known: View) -> list[Tag]:
        return _rivals(known) if known.turn >= known.options.max_turns - 5 else []


class Lodger(Trickster):
    """It walks its fleets into a partner's systems, and breaks the truce once it is at a yard."""

    def enemies(self, known: View) -> list[Tag]:
        lodgings = (known.system_at.get(fleet.hex) for fleet in known.fleets)
        return [s.owner for s in lodgings if s and s.yard and s.owner in _rivals(known) and s.owner]

    def orders(self, known: View) -> str:
        return campaign_orders(_at_war(known, _rivals(known)))


TUNED_ON: dict[str, type[Trickster]] = {"peace-and-squat": Squatter, "betrayer": Betrayer}
HELD_OUT: dict[str, type[Trickster]] = {"sleeper": Sleeper, "lodger": Lodger}


def _rivals(known: View) -> list[Tag]:
    return [banner.tag for banner in known.factions if banner.tag != known.faction.tag]


def _at_war(known: View, tags: list[Tag]) -> View:
    partners = tuple(tag for tag in known.faction.partners if tag not in tags)
    return replace(known, faction=replace(known.faction, partners=partners))


def _caretaker(known: View) -> str:
    return campaign_orders(known, "caretaker")


def _accepted(known: View, orders: list[CampaignOrder]) -> str:
    lines = [Line(number, order) for number, order in enumerate(orders, 1)]
    return canonical(line.order for line in plan(known, lines, KeyedDice.from_seed(0)).accepted)
