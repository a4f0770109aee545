"""A battle as one player knows it, and the whole battle that might lie behind that."""

from msgspec import Struct
from msgspec.structs import fields, replace

from computer.advice.guessing import design_behind, design_of_class
from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Engagement, Force
from rulebook.battle.model.pieces import Group, Known, Ship
from rulebook.battle.model.state import BattleState, Scene, Side, Table, View
from rulebook.battle.muster import muster
from rulebook.battle.scenario import combatant, force_of
from rulebook.dice import Dice
from rulebook.ships.design import Design
from rulebook.ships.limits import Limits, in_task_force, task_force_breaches
from rulebook.ships.pricing import points_with_fighters
from rulebook.terms import Tag, id_for

# Other kinds of marker act on orders that only their own side knows.
_PLAIN_MARKERS = ("salvo", "mine", "plasma bolt")
_UNUSED_MARKER_NUMBER = 100_000


class Sighted(Struct, frozen=True):
    """Another side's ships, as sensors count them (C25)."""

    tag: Tag
    race: str
    classes: dict[str, int]
    allies: tuple[Tag, ...] = ()
    designs: tuple[Design, ...] = ()  # that the player knows it to have


class Meeting(Struct, frozen=True, tag=True):
    """A battle that has not begun. `engagement` has the player's force alone."""

    engagement: Engagement
    others: list[Sighted]
    limits: Limits | None = None  # on how many of each other side's ships can fight (C18)

    @property
    def tag(self) -> Tag:
        return self.engagement.forces[0].tag

    def imagine(self, dice: Dice, run: int) -> BattleState:
        forces = (*self.engagement.forces, *(self._force(side, run) for side in self.others))
        return start(replace(self.engagement, forces=forces), dice)[0]

    def _force(self, side: Sighted, run: int) -> Force:
        designs = [
            design_of_class(side.race, code, (run, side.tag, code, number), side.designs)
            for code, count in side.classes.items()
            for number in range(count)
        ]
        priced = [(d, points_with_fighters(d)) for d in designs if in_task_force(d)]
        priced.sort(key=lambda each: -each[1])
        while self.limits and len(priced) > 1 and task_force_breaches(priced, self.limits):
            priced.pop()
        fighting = [d for d, _ in priced] + [d for d in designs if not in_task_force(d)]
        return replace(force_of(side.tag, fighting), allies=side.allies)


class Position(Struct, frozen=True, tag=True):
    """A battle under way."""

    view: View
    races: dict[str, str]  # by tag, where they are common knowledge
    designs: dict[str, tuple[Design, ...]] = {}  # that the player knows each side to have

    @property
    def tag(self) -> Tag:
        return self.view.tag

    def imagine(self, dice: Dice, run: int) -> BattleState:
        view = self.view
        ships, groups = [], [g for g in view.groups if g.carrier in view.ship_by_id]
        for seen in view.ships:
            ship, carried = (seen, []) if seen.known == Known.EVERYTHING else self._guess(seen, run)
            ships.append(ship)
            groups += [group for group in carried if group.id not in view.group_by_id]
        markers = [
            marker
            for marker in view.markers
            if marker.kind in _PLAIN_MARKERS or not view.hostile(view.tag, marker.side)
        ]
        scene = {field.name: getattr(view, field.name) for field in fields(Scene)}
        return BattleState(
            **scene | {"ships": ships, "groups": groups, "markers": markers},
            sides={tag: view.own if tag == view.tag else Side(tag=tag) for tag in view.tags},
            arena=Table(view.field.centre if view.field else (0.0, 0.0), 0.0),
            markers_placed=_UNUSED_MARKER_NUMBER,
        )

    def _guess(self, seen: Ship, run: int) -> tuple[Ship, list[Group]]:
        revealed = [s for s in self.view.ships if s.side == seen.side and s.known >= Known.REVEALED]
        race = self.races.get(seen.side) or (revealed[0].design.race if revealed else "human")
        design = design_behind(seen, race, (run, seen.id), self.designs.get(seen.side, ()))
        # Mustering fits a ship out as its race requires, and needs someone for it to face.
        foil = Force(self.tag, (combatant(id_for(self.tag, 0), design),))
        forces = Force(seen.side, (combatant(seen.id, design),)), foil
        mustered = muster(Engagement(forces, options=self.view.options))
        kept = ("status", "movement", "at", "facing", "course", "speed", "orbit", "conduct")
        ship = replace(mustered.ships[0], **{name: getattr(seen, name) for name in kept})
        return ship, [group for group in mustered.groups if group.carrier == ship.id]


Matchup = Meeting | Position
