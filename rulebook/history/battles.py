"""What a battle adds to history: an account of the whole, and each ship's part."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rulebook.battle.model.engagement import Force, Outcome
from rulebook.battle.model.events import Destroyed, Event, Fired
from rulebook.battle.views.report import Tally
from rulebook.history.careers import Career
from rulebook.history.facts import Action, Contingent, Entry, Honoured, InAction, Vessel
from rulebook.history.honours import Showing, newly_earned
from rulebook.strategy.state import PendingBattle
from rulebook.terms import ShipId, Tag

_SURVIVING = ("holding", "retreating")


class Aftermath:
    """A finished battle. One that was fought on the tabletop has no events, and so no kills."""

    def __init__(
        self,
        battle: PendingBattle,
        outcome: Outcome,
        events: Sequence[Event],
        careers: Mapping[ShipId, Career],
    ) -> None:
        self.battle, self.outcome = battle, outcome
        self.results = {ship.id: ship for ship in outcome.ships if ship.id in careers}
        self._careers = {number: careers[number] for number in self.results}
        self._forces = {force.tag: force for force in battle.engagement.forces}
        self._combatants = {
            ship.id: ship
            for offered in battle.engagements().values()
            for force in offered.forces
            for ship in force.ships
        }
        # Under the sensor rules a battle may end with a ship unscanned, so none is identified.
        self.identifies = not battle.engagement.options.sensors
        fire = [event for event in events if isinstance(event, Fired | Destroyed)]
        self._tallies = {
            tag: Tally([event for event in fire if tag in event.audience]) for tag in self._forces
        }
        self._sides = {tag: self._contingent(tag) for tag in self._forces}

    def entries(self) -> Iterator[Entry]:
        """It adds the battle to the careers too."""
        winners = tuple(side for side in self._sides.values() if self._has_won(side.tag))
        losers = tuple(side for side in self._sides.values() if side not in winners)
        at_bases = self.battle.body is not None
        action = Action(self.battle.key, winners, losers, self.outcome.turns, at_bases)
        yield Entry(action, self.battle.hex, None, tuple(sorted(self._forces)), is_news=True)
        for career in self._careers.values():
            yield from self._part_of(career)

    def witnesses_of_loss(self, number: ShipId) -> Iterable[Tag]:
        """Every side sees a ship blow up. Only those who hold the field see what else is left."""
        if not self.identifies:
            return ()
        fate = self.results[number].fate
        if fate == "destroyed":
            return self._forces
        return self.outcome.holders if fate in ("stranded", "surrendered") else ()

    def destroyer_of(self, victim: Career) -> Vessel | None:
        """As the victim's side saw it."""
        for source, victims in self._tallies[victim.tag].kills.items():
            if victim.number in victims and source in self._careers:
                return self._careers[ShipId(source)].vessel
        return None

    def _has_won(self, tag: Tag) -> bool:
        """It held the field, or is at peace with all who did."""
        friends = {tag, *self._forces[tag].allies}
        return bool(self.outcome.holders) and friends >= set(self.outcome.holders)

    def _victims_of(self, career: Career) -> list[Vessel]:
        killed = self._tallies[career.tag].kills.get(career.number, ())
        return [self._careers[ShipId(each)].vessel for each in killed if each in self._careers]

    def _contingent(self, tag: Tag) -> Contingent:
        ships = [career for career in self._careers.values() if career.tag == tag]
        fates = {career.number: self.results[career.number].fate for career in ships}
        lost = [career for career in ships if fates[career.number] not in _SURVIVING]
        named = sorted((c for c in ships if c.ship_class != "BASE"), key=lambda c: -c.points)
        worst = next((career for career in named if fates[career.number] == "destroyed"), None)
        slayer = self.destroyer_of(worst) if worst else None
        best = max(named, key=lambda career: len(self._victims_of(career)), default=None)
        best_kills = len(self._victims_of(best)) if best else 0
        return Contingent(
            tag=tag,
            ships=len(ships),
            points=sum(career.points for career in ships),
            lost=len(lost),
            points_lost=sum(career.points for career in lost),
            surrendered=sum(fate == "surrendered" for fate in fates.values()),
            flagship=named[0].vessel if named else None,
            worst_loss=worst.vessel if worst else None,
            worst_loss_to=slayer if slayer and slayer.ship_class != "BASE" else None,
            best=best.vessel if best and best_kills else None,
            best_kills=best_kills,
        )

    def _part_of(self, career: Career) -> Iterator[Entry]:
        force, result = self._forces[career.tag], self.results[career.number]
        began, victims = self._combatants[career.number], self._victims_of(career)
        part = InAction(
            battle=self.battle.key,
            against=self._enemies_of(force),
            won=self._has_won(career.tag),
            damage=self._tallies[career.tag].rolled[career.number],
            kills=len(victims),
            victims=tuple(victims) if self.identifies else (),
            hull_lost=max(0, result.condition.damage.hull - began.condition.damage.hull),
        )
        career.battles += 1
        career.damage += part.damage
        career.kills += part.kills
        seen_by = self._forces if self.identifies else ()
        yield career.entry(part, self.battle.hex, seen_by, is_news=True)

        share = result.condition.damage.hull / max(1, began.design.hull)
        side, survived = self._sides[career.tag], result.fate in _SURVIVING
        for title in newly_earned(Showing(career, part, side, survived, share, self._odds(force))):
            career.honours += (title,)
            yield career.entry(Honoured(title), self.battle.hex, is_news=True)

    def _enemies_of(self, force: Force) -> tuple[Tag, ...]:
        return tuple(tag for tag in self._forces if tag not in (force.tag, *force.allies))

    def _odds(self, force: Force) -> float:
        """Enemies that are fighting each other too are not added together."""
        enemies = set(self._enemies_of(force))
        camps = ({tag, *self._forces[tag].allies} & enemies for tag in enemies)
        theirs = max(map(self._points_of, camps), default=0)
        ours = self._points_of(self._forces.keys() - enemies)
        return theirs / max(1, ours) if self.identifies else 0

    def _points_of(self, tags: Iterable[Tag]) -> int:
        return sum(self._sides[tag].points for tag in tags)
