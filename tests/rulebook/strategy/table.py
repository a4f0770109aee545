"""A little campaign to lay fleets out on. Each line of the chart is one jump of three hexes.

Sol 0202 (RED) ── Altair 0502                    Mira 1413, far from all
  │
Vega 0205
  │
Rigel 0208
  │
Deneb 0211 (BLU) ── Épsilon Indi 0511 (GRN, if it plays)
"""

from msgspec.structs import replace

from rulebook.battle.model.engagement import Outcome, ShipOutcome
from rulebook.dice import KeyedDice
from rulebook.orders.grammar import parse_order
from rulebook.orders.parser import canonical, parse
from rulebook.ships.condition import Condition, FighterGroup
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.stock import stock_design
from rulebook.strategy.chart import HOME_BODIES, Chart, Star
from rulebook.strategy.control import look_around
from rulebook.strategy.fleets import Fleet, Ship, ships_of
from rulebook.strategy.founding import Founder, found
from rulebook.strategy.offer_commands import checked_input
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.planning.forecast import check
from rulebook.strategy.report import sections
from rulebook.strategy.turn import BattlesFought, OrdersClosed, TruceChange, step
from rulebook.strategy.view import view

SOL, VEGA, RIGEL, DENEB, ALTAIR, INDI, MIRA = "0202", "0205", "0208", "0211", "0502", "0511", "1413"
STARS = (
    Star(SOL, "Sol", HOME_BODIES),
    Star(VEGA, "Vega", ("world", "belt")),
    Star(RIGEL, "Rigel", ("giant",)),
    Star(DENEB, "Deneb", HOME_BODIES),
    Star(ALTAIR, "Altair", ("belt",)),
    Star(INDI, "Épsilon Indi", ("habitable",)),
    Star(MIRA, "Mira", ("world",)),
)
FOUNDERS = (
    Founder("RED", "Red Star", "aldermark"),
    Founder("BLU", "Blue Water", "windward"),
    Founder("GRN", "Green Isle", "aldermark"),
)
SCOUT, DESTROYER, CRUISER, BATTLESHIP = "Vedette", "Lancer", "Cuirassier", "Castellan"
AUXILIARY, MERCHANT, BASE, MOTHERSHIP = "Sutler", "Drayman", "Barbican", "Great Armoury"
CARRIER = "Kittiwake"  # BLU's, with three bays


def cost(design):
    return points_with_fighters(stock_design(design))


class Table:
    """On turn 1 each home has a yard and a scout, TAG-900, and each faction 5,000 RP."""

    def __init__(self, factions=2, turn=1, moderated=True, red_navy="aldermark", **options):
        chart = Chart(15, 14, STARS, (SOL, DENEB, INDI)[:factions])
        self.dice = KeyedDice.from_seed("table")
        founders = (replace(FOUNDERS[0], navy=red_navy), *FOUNDERS[1:factions])
        self.state, self.events = found(
            chart, founders, CampaignOptions(**options), self.dice, moderated=moderated
        )
        self.state.turn = turn
        for tag, faction in self.state.factions.items() if turn else ():
            faction.treasury = 5000
            self.place(tag, "Home Guard", faction.home, SCOUT, first=900)

    def place(self, tag, name, hex, *designs, first=None):
        """A new fleet. A faction's ships are numbered from 1 in the order placed."""
        faction = self.state.factions[tag]
        first = first or 1 + sum(number < 900 for number in faction.numbers_used)
        fleet = Fleet(name, hex, [])
        for number, wanted in enumerate(designs, first):
            design = stock_design(wanted) if isinstance(wanted, str) else wanted
            self.state.designs[design.name] = design
            wing = Condition(fighters=tuple(map(FighterGroup, design.fighters)))
            body = self.state.systems[hex].bodies[0] if design.role == "base" else None
            fleet.ships.append(Ship(f"{tag}-{number}", "Nameless", design.name, wing, body))
            faction.numbers_used.append(number)
        faction.fleets.append(fleet)
        look_around(self.state)
        return fleet

    def hold(self, tag, hex, yard=False):
        """Give the faction a system, with a scout in it."""
        self.state.systems[hex].owner, self.state.systems[hex].yard = tag, yard
        self.place(tag, f"Guard {hex}", hex, SCOUT, first=1000 + int(hex))

    def check(self, text, tag="RED"):
        return check(self.view(tag), parse(text))

    def problems(self, text, tag="RED"):
        return [str(problem) for problem in self.check(text, tag).problems]

    def play(self, red="", **others):
        """Close the orders, all of which must be legal."""
        orders = {}
        for tag, text in {"red": red, **others}.items():
            checked = self.check(text, tag.upper())
            assert checked.problems == []
            orders[tag.upper()] = canonical(line.order for line in checked.accepted)
        self.step(OrdersClosed(orders))

    def fight(self, winner, fates=None, conditions=None, leaving=()):
        """End every open battle. Unless told otherwise, winners stay and losers are destroyed."""
        outcomes = {}
        for battle in (battle for battle in self.state.battles if battle.key not in leaving):
            ships = tuple(
                ShipOutcome(
                    ship.id,
                    (fates or {}).get(ship.id, "holding" if force.tag == winner else "destroyed"),
                    (conditions or {}).get(ship.id, ship.condition),
                )
                for force in battle.engagement.forces
                for ship in force.ships
            )
            outcomes[battle.key] = Outcome((winner,) if winner else (), 4, ships)
        self.step(BattlesFought(outcomes))

    def say(self, tag, line):
        """Send a command that makes or answers an offer."""
        self.step(checked_input(self.view(tag), parse_order(line))[0])

    def make_peace(self, one, other):
        self.step(TruceChange(one, other, True))
        self.step(TruceChange(other, one, True))

    def step(self, input):
        self.state, self.events = step(self.state, input, self.dice.fork(self.state.turn))

    def view(self, tag="RED"):
        return view(self.state, tag)

    def report(self, tag="RED"):
        found = sections(self.view(tag), self.events)
        return [line.text for section in found for line in section.lines]

    def fleet(self, name, tag="RED"):
        return {fleet.name: fleet for fleet in self.state.factions[tag].fleets}.get(name)

    def ship(self, id):
        return {ship.id: ship for ship in ships_of(self.state.factions[id[:3]].fleets)}.get(id)

    def where(self, id):
        fleets = self.state.factions[id[:3]].fleets
        return next((f.hex for f in fleets if any(ship.id == id for ship in f.ships)), None)

    def owner(self, hex):
        return self.state.systems[hex].owner

    def treasury(self, tag="RED"):
        return self.state.factions[tag].treasury

    def fighting(self):
        """The ships in the one open battle."""
        [battle] = self.state.battles
        return {ship.id for force in battle.engagement.forces for ship in force.ships}
