"""What must hold in wars whose battles end turns later, played at random under random options."""

from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from campaign.simulation import Simulation
from computer.campaign import standing
from computer.campaign.admiral import campaign_orders
from rulebook.orders.names import Refusal
from rulebook.orders.parser import canonical, parse
from rulebook.proof.export import read_export, write_export
from rulebook.proof.verification import verify
from rulebook.strategy import events as happened
from rulebook.strategy import locks
from rulebook.strategy.amendments import Arrival, Handicap, NewLength
from rulebook.strategy.bargains import NewOffer, OfferAnswer
from rulebook.strategy.chart import Yields
from rulebook.strategy.diplomacy import TruceChange
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.founding import Founder
from rulebook.strategy.offers import Goods, Terms
from rulebook.strategy.options import CampaignOptions, TaskForceLimits
from rulebook.strategy.planning.forecast import check
from rulebook.strategy.report import events_for, sections
from rulebook.strategy.turn import BattlesFought, OrdersClosed
from rulebook.strategy.view import view
from tests.rulebook.strategy.chaos import SWITCHES, random_orders, random_outcome
from tests.rulebook.strategy.table import FOUNDERS
from tests.rulebook.strategy.test_properties import all_that_is_shown, those, with_secrets_changed

SEEDS = range(6, 12)


def random_options(random, seed):
    pick = random.choice
    return CampaignOptions(
        mode="resource-free" if seed % 4 == 3 else "resource",
        battles_hold="system",
        hold_turns=pick([1, 2, 4]),
        max_turns=13,
        systems_per_player=4,
        starting_rp=pick([1500, 5000]),
        bargains=True,
        alliances=seed % 2 == 0,
        scrap_pays=pick([0, 50, 100]),
        prizes_pay=pick([0, 100]),
        wrecks_pay=pick([25, 100]),
        relief=pick([0, 600, 600]),
        relief_below=100,
        victory_share=pick([None, 45]),
        task_force=pick([TaskForceLimits(), TaskForceLimits(1200, 0, 900, 6, 2, 1)]),
        yields=pick([Yields(), Yields(90, 5, 60, 15)]),
        **{switch: random.random() < 0.5 for switch in SWITCHES},
    )


class RandomWar(Simulation):
    """Half of the orders are the admiral's, so that fleets meet, and the rest are anything."""

    def __init__(self, seed):
        self.random, self.steps = Random(seed), []
        super().__init__(FOUNDERS, random_options(self.random, seed), str(seed), keep_battles=True)
        self.run(lambda _: self._step_aside())

    def _step(self, input):
        before = self.state
        super()._step(input)
        self.steps.append((before, input, self.state, self.events))

    def _note(self, events):
        self.events = events

    def _orders(self):
        playing = (view(self.state, tag) for tag, f in self.state.factions.items() if not f.out)
        return OrdersClosed({known.faction.tag: self._orders_of(known) for known in playing})

    def _orders_of(self, known):
        if self.random.random() < 0.6:
            return campaign_orders(known)
        chore = self.random.choice(["ALWAYS PICKET ALL", "ALWAYS REARM ALL", "DELEGATE ALL", ""])
        accepted = check(known, parse(f"{random_orders(known, self.random)}\n{chore}")).accepted
        written = parse(canonical(line.order for line in accepted))
        return canonical(line.order for line in standing.completed(known, written).lines)

    def _outcomes(self):
        """Late duels are fought out, so that `verify` replays them. The rest are as if by hand."""
        state, random = self.state, self.random
        ending = [
            battle
            for battle in state.battles
            if (battle.last_turn or state.turn) < state.turn
            or not locks.may_go_on(state)
            or random.random() < 0.35
        ]
        self._duels = [
            battle
            for battle in ending
            if battle.last_turn and sum(len(f.ships) for f in battle.engagement.forces) == 2
        ]
        by_hand = {
            b.key: replace(random_outcome(b, random), turns=0, salvage=random.choice([0, 90]))
            for b in ending
        }
        return BattlesFought(by_hand | super()._outcomes().outcomes)

    def _battles_that_end(self):
        return self._duels

    def _step_aside(self):
        for _ in range(4):
            try:
                self._step(self._aside())
            except Refusal:
                continue

    def _aside(self):
        state, pick = self.state, self.random.choice
        by, to = self.random.sample(list(state.factions), 2)
        if state.offers and self.random.random() < 0.7:
            offer = pick(state.offers)
            return OfferAnswer(
                offer.to, offer.by, offer.number, pick(["accepted"] * 4 + ["declined"])
            )
        terms = Terms(self._goods(by), self._goods(to), pick([0, 1, 1, 2]))
        rare = [
            Arrival(Founder("NEW", "Latecomers", "windward")),
            Arrival(Founder(by, by, "windward")),
            Handicap(by, 500),
            NewLength(state.options.max_turns + pick([-1, 1])),
            NewOffer(by, to, Terms(alliance=state.turn > 4)),
        ]
        breach = TruceChange(by, to, False)
        return pick([NewOffer(by, to, terms)] * 2 + [breach, breach, pick(rare)])

    def _goods(self, tag):
        pick = self.random.choice
        ships = [(ship.id,) for ship in ships_of(self.state.factions[tag].fleets)]
        systems = [(system.hex,) for system in self.state.systems_of(tag)]
        rp = 0 if self.state.options.resource_free else pick([0, 20])
        return Goods(
            rp, pick([(), *ships[:2]]), pick([(), (), *systems[:1]]), pick([0, 0, 0, 1]) > 0
        )


@pytest.fixture(scope="module")
def wars():
    return [RandomWar(seed) for seed in SEEDS]


def steps_of(wars):
    return [each for war in wars for each in war.steps]


def check_coverage(wars):
    seen = Counter(type(event).__name__ for *_, events in steps_of(wars) for event in events)
    wanted = "Locked Received Arrived Allied Relieved Dominant Retreated Eliminated Scrapped"
    assert set(wanted.split()) - seen.keys() == set()
    delays = Counter(
        before.turn - int(key.partition("-")[0])
        for before, input, *_ in steps_of(wars)
        for key in getattr(input, "outcomes", ())
    )
    assert min(delays[turns] for turns in (0, 1, 2, 3)) > 0
    waited = [
        e
        for *_, events in steps_of(wars)
        for e in events
        if "waits for" in getattr(e, "reason", "")
    ]
    assert waited
    assert sum(war.battles for war in wars) > 0


def check_rp(before, input, after, events):
    for tag, old in before.factions.items():
        new = after.factions[tag]
        if isinstance(input, Arrival) and input.founder.tag == tag:
            continue
        change = sum(e.income for e in those(happened.Income, tag, events))
        change += sum(e.points for e in those(happened.Scrapped, tag, events))
        change += sum(e.salvage for e in those(happened.Fought, tag, events))
        paid = those(happened.Built | happened.YardBuilt | happened.Rearmed, tag, events)
        change -= sum(event.cost for event in paid)
        for offer in (
            e.offer for e in those(happened.Bargained, tag, events) if e.news == "struck"
        ):
            change += (offer.terms.asks.rp - offer.terms.gives.rp) * (1 if tag == offer.by else -1)
        if input == Handicap(tag, 500) and not after.options.resource_free:
            change += 500
        assert new.treasury + new.salvage == old.treasury + old.salvage + change
        assert new.treasury >= 0
        for paid in those(happened.Income, tag, events):
            working = (
                s for s in after.systems_of(tag) if s.hex not in {b.hex for b in after.battles}
            )
            assert paid.income == sum(after.options.yields.of(s.bodies) for s in working)


def check_ships(before, input, after, events):
    def ids(state, tag):
        return [s.id for s in ships_of(state.factions[tag].fleets)] if tag in state.factions else []

    for tag in after.factions if not isinstance(input, Arrival) else ():
        come = [id for e in those(happened.Built | happened.Joined, tag, events) for id in e.ships]
        come += [e.ship for e in those(happened.Captured | happened.Received, tag, events)]
        gone = [
            id for e in those(happened.Scrapped | happened.ShipsLost, tag, events) for id in e.ships
        ]
        gone += [
            e.former_number for e in events if isinstance(e, happened.Received) and e.giver == tag
        ]
        assert sorted(ids(before, tag) + come) == sorted(ids(after, tag) + gone)


def check_locks(before, input, after, events):
    def engaged(state):
        fleets = (fleet for faction in state.factions.values() for fleet in faction.fleets)
        return {s.id: (f.hex, s.condition) for f in fleets for s in f.ships if s.engaged}

    for hex in before.locked & after.locked:
        assert after.systems[hex] == before.systems[hex]
    if not isinstance(input, BattlesFought) and not after.result:
        assert engaged(after) == engaged(before)
    assert {hex for hex, _ in engaged(after).values()} == after.locked
    if after.phase == "orders":
        assert all(battle.last_turn >= after.turn for battle in after.battles)
    assert [event for event in events if isinstance(event, happened.Refused)] == []
    for tag in after.factions:
        assert all(line.text for each in sections(view(after, tag), events) for line in each.lines)


def check_secrets(state, tag, random):
    """Others' battles, offers, truces and maps change too, besides their ships and money."""
    in_sight = state.factions[tag].sightings
    other = with_secrets_changed(state, tag, in_sight)
    other.offers = [offer for offer in other.offers if tag in (offer.by, offer.to)]
    other.battles = [battle for battle in other.battles if battle.hex in in_sight]
    for rival in (faction for faction in other.factions.values() if faction.tag != tag):
        rival.peace_with = [each for each in rival.peace_with if each == tag]
        rival.shows_maps_to = [each for each in rival.shows_maps_to if each == tag]
        rival.breaking = {each: last for each, last in rival.breaking.items() if each == tag}
        rival.offers_sent, rival.dealings = 7, {}
    typed = parse(random_orders(view(state, tag), random))
    shown = [msgspec.json.encode(all_that_is_shown(view(s, tag), typed)) for s in (state, other)]
    assert shown[0] == shown[1]


def check_bystanders(before, input, after, events):
    """One whose map does not change hears nothing of a bargain, unless it is an alliance."""
    if isinstance(input, NewOffer | OfferAnswer):
        for tag in before.factions.keys() - {input.by, input.to}:
            assert bool(events_for(tag, events)) == (view(before, tag) != view(after, tag))


def test_rp_and_ships_balance_nothing_leaks_and_the_export_verifies(wars):
    """One test, so that parallel workers do not each play the wars."""
    check_coverage(wars)
    random = Random(1)
    for number, played in enumerate(steps_of(wars)):
        for each in (check_rp, check_ships, check_locks, check_bystanders):
            each(*played)
        if number % 5 == 0:
            check_secrets(played[2], random.choice(list(played[2].factions)), random)
    for war in wars:
        findings = verify(read_export(write_export(war.export())), [war.digest])
        assert (findings.finished, findings.not_replayed) == (True, [])
