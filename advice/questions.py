"""Turning a question into a matchup. This is the gate: only what the player knows gets through."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from django.db.models import QuerySet
from msgspec import Meta, Struct
from msgspec.structs import replace

from backbone.errors import Conflict, NotFound, Refused
from campaign.models import Faction
from campaign.services.access import campaign_for
from campaign.services.designs import dossier
from campaign.services.navies import known_navy, roll_of
from campaign.services.reports import faction_view
from computer.advice import imagining
from computer.advice.matchups import Matchup, Meeting, Position, Sighted
from players.models import User
from rulebook.battle.model.features import Ground
from rulebook.battle.model.pieces import IN_THE_BATTLE, Known
from rulebook.orders.names import Refusal
from rulebook.orders.terms import ALL
from rulebook.ships.classes import class_counts, sensor_class
from rulebook.ships.design import Design
from rulebook.ships.navy import Navy
from rulebook.terms import Tag
from tactical.models import Battle, FightingStage, Side
from tactical.services.access import side_for, view_for

USUAL_RUNS, MAX_RUNS = 60, 200
Runs = Annotated[int, Meta(ge=1, le=MAX_RUNS, description="How many times to fight it.")]

_COMPUTER = "The admiral commands every side, and your ships keep their standing tactics."
_GUESSED = (
    "Unseen ships are taken for undamaged designs of their class, drawn afresh for each run: those"
    " that you know their side to have, or else stock ones of their race."
)
_HUMAN = "The enemy is taken for human, since its race shows only when the battle starts."


class PendingQuestion(Struct, forbid_unknown_fields=True):
    runs: Runs = USUAL_RUNS


class ImaginedQuestion(Struct, forbid_unknown_fields=True):
    """Your ships against the enemy last seen `at` a system, or else `against` these classes."""

    ships: tuple[str, ...] | str = ALL  # ids, a fleet's name or ALL
    at: str | None = None
    against: dict[str, int] | None = None
    race: str = "human"  # of the classes named
    runs: Runs = USUAL_RUNS


class Posed(NamedTuple):
    title: str
    matchup: Matchup
    assumptions: list[str]


def imagined(player: User, slug: str, question: ImaginedQuestion) -> Posed:
    view, assumed = faction_view(player, slug), [_COMPUTER, _GUESSED, "They meet in open space."]
    try:
        if question.at and not question.against:
            meeting = imagining.against_sighting(view, question.ships, question.at)
            meeting = _informed(meeting, player, Faction.objects.filter(campaign__slug=slug))
            system = imagining.find_system(view, question.at)
            where = f" at {system.name}"
            assumed.append(f"The enemy is as you saw it on turn {system.seen}, bases included.")
        elif question.against and not question.at:
            meeting = imagining.against_classes(
                view, question.ships, question.against, question.race
            )
            meeting = _of_stock(meeting, roll_of(campaign_for(player, slug)).values())
            where = f" ({meeting.others[0].race})"
        else:
            raise Refusal("name either a system where you have seen the enemy, or their classes")
    except Refusal as refusal:
        words = str(refusal)
        raise Refused(words[0].upper() + words[1:] + "." * (words[-1] != "?")) from None
    assumed.append("Ships beyond the limits of one task force stay out of it (C18).")
    return Posed(_versus(meeting) + where, meeting, assumed)


def pending(player: User, slug: str) -> Posed:
    side = side_for(player, slug)
    battle = side.battle
    if battle.phase == Battle.Phase.ENDED or battle.stage == FightingStage.PRIZES:
        raise Conflict("The battle is over.")
    if battle.engagement.assault or battle.stage == FightingStage.ASSAULT:
        raise Conflict("There are no odds during a deck assault.")
    return _from_the_table(player, side) if battle.step else _before_the_battle(player, side)


def _before_the_battle(player: User, side: Side) -> Posed:
    """As the battle's own page has it: classes, and not the ground that an enemy has chosen."""
    battle, offered = side.battle, side.battle.engagement
    if battle.phase == Battle.Phase.GATHERING or offered.options.sensors:
        raise Conflict("Your sensors show nothing of the enemy yet. Ask once the battle starts.")
    factions = _factions(battle)
    races, teams = _races(factions), {faction.tag: faction.team for faction in factions}

    def is_known(tag: Tag, partner: Tag) -> bool:
        """Teams are public, but only its two factions are told of a truce (C25)."""
        return not teams or partner == side.tag or teams[tag] == teams[partner] != ""

    others = [
        Sighted(
            force.tag,
            races.get(force.tag, "human"),
            class_counts(ship.design for ship in force.ships),
            tuple(partner for partner in force.allies if is_known(force.tag, partner)),
        )
        for force in offered.forces
        if force.tag != side.tag
    ]
    # Any side's tactics may name a place, but only the defender's choice counts or is its to see.
    wanted = side.defend_at if side.tag == offered.defender else ""
    chosen = next((e for place, e in battle.engagements.items() if place == wanted), None)
    known = chosen or replace(
        offered, ground=Ground(survey=offered.ground.survey, habitable=offered.ground.habitable)
    )
    own = tuple(force for force in known.forces if force.tag == side.tag)
    meeting = _informed(Meeting(replace(known, forces=own), others), player, factions)
    ground = "in open space" if known.place == "space" else f"at the {known.place}"
    assumed = [_COMPUTER, _GUESSED, *[_HUMAN] * (not races), f"They meet {ground}."]
    return Posed(_versus(meeting), meeting, assumed)


def _from_the_table(player: User, side: Side) -> Posed:
    view = view_for(side)
    afloat = [ship for ship in view.ships if ship.status in IN_THE_BATTLE and not ship.neutral]
    enemies = [ship for ship in afloat if view.hostile(view.tag, ship.side)]
    if not enemies or not any(ship.side == view.tag for ship in afloat):
        raise Conflict("The odds need a ship of yours on the table, and an enemy that you can see.")
    assumed = [_COMPUTER, *[_GUESSED] * any(ship.known < Known.EVERYTHING for ship in enemies)]
    assumed.append(
        "Orders for this step are not counted. Nor are ships that you cannot see, or enemy"
        " ordnance other than salvos, mines and plasma bolts."
    )
    title = f"From turn {view.turn}" if view.turn else "From deployment"
    factions = _factions(side.battle)
    unseen = {ship.side for ship in afloat if ship.known < Known.SYSTEMS}
    designs = _known_designs(player, [each for each in factions if each.tag in unseen])
    return Posed(title, Position(view, _races(factions), designs), assumed)


def _factions(battle: Battle) -> QuerySet[Faction]:
    """Those of its campaign, if it has one."""
    return Faction.objects.filter(campaign__battles__battle=battle)


def _races(factions: QuerySet[Faction]) -> dict[str, str]:
    """Everyone in a campaign knows each faction's."""
    return {faction.tag: faction.race for faction in factions}


def _informed(meeting: Meeting, player: User, factions: QuerySet[Faction]) -> Meeting:
    """With the designs that each other side's ships may be of."""
    tags = [side.tag for side in meeting.others]
    known = _known_designs(player, [faction for faction in factions if faction.tag in tags])

    def informed(side: Sighted) -> Sighted:
        designs = (d for d in known.get(side.tag, ()) if sensor_class(d) in side.classes)
        return replace(side, designs=tuple(designs))

    return replace(meeting, others=list(map(informed, meeting.others)))


def _of_stock(meeting: Meeting, roll: Iterable[Navy]) -> Meeting:
    """With the named classes' designs as the campaign has them."""
    [side] = meeting.others
    stock = (design for navy in roll if navy.race == side.race for design in navy.designs)
    designs = tuple(design for design in stock if sensor_class(design) in side.classes)
    return replace(meeting, others=[replace(side, designs=designs)])


def _known_designs(player: User, rivals: list[Faction]) -> dict[str, tuple[Design, ...]]:
    """Those of a stock or offered navy, and those that the player has met in battle (C38)."""
    if not rivals:
        return {}
    roll = roll_of(rivals[0].campaign)
    try:
        entries = dossier(player, rivals[0].campaign.slug).entries
    except NotFound:  # A proxy in the battle need not be in its campaign.
        entries = []
    known: dict[str, tuple[Design, ...]] = {}
    for rival in rivals:
        public = [replace(design, notes="") for design in known_navy(rival, roll).designs]
        as_met = [replace(design, fighters=()) for design in public]
        met = (e.design for e in entries if (e.faction, e.source) == (rival.tag, "rival"))
        known[rival.tag] = (*public, *(design for design in met if design not in as_met))
    return known


def _versus(meeting: Meeting) -> str:
    own = meeting.engagement.forces[0]
    enemies = [side.classes for side in meeting.others if side.tag not in own.allies]
    sides = [class_counts(ship.design for ship in own.ships), *enemies]
    return " against ".join(", ".join(f"{n} {code}" for code, n in s.items()) for s in sides)
