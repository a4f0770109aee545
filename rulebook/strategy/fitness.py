"""Whether a design, or a navy that is not a stock one, may be used in a campaign (C22, C38)."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from rulebook.battle.engine.kinds import KINDS
from rulebook.ships.classes import is_fleet_auxiliary
from rulebook.ships.classifying import misclassed
from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.doctrine_check import doctrine_breaches, nearest_doctrine, racial_breaches
from rulebook.ships.navy import Navy
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import RACES, fitted_parts
from rulebook.ships.regulations import navy_breaches
from rulebook.ships.roll import usual_navy
from rulebook.strategy.options import CampaignOptions

MAX_BAYS = len(ascii_lowercase)  # a group's id ends in a letter
MAX_MOTHERSHIP = 1000  # points, since nobody pays for it
MAX_FREE_AUXILIARY = 250  # points, for the same reason (C32, C33)


def unfit(design: Design, races: Sequence[str], options: CampaignOptions) -> Iterator[str]:
    """Why a design has no place in this campaign, whoever drew it."""
    if design.race not in races:
        wanted = " or ".join(RACES[race].name for race in races)
        yield f"{design.name}: it is a {RACES[design.race].name} ship, not a {wanted} one (D17)"
        return
    if (bays := len(design.fitted("hangar"))) > MAX_BAYS:
        yield f"{design.name}: a ship may have {MAX_BAYS} fighter bays: remove {bays - MAX_BAYS}"
    for part in {p.type: p for _, p in fitted_parts(design) if p.optional}.values():
        option = KINDS[part.type].option
        if not (option and getattr(options.battle, option)):
            yield f"{design.name}: this campaign does not use the {part.name}: remove it (D9)"


def navy_objections(navy: Navy, options: CampaignOptions) -> list[str]:
    """Everything that keeps it out of a campaign with these options, ship by ship."""
    objections = [each for design in navy.designs for each in _objections(design, options)]
    if not options.navy_limits:
        return objections
    doctrine = navy_doctrine(navy)
    for design in navy.designs:
        objections += doctrine_breaches(design, doctrine) if doctrine else racial_breaches(design)
    return objections + navy_breaches(navy.designs)


def navy_doctrine(navy: Navy) -> Doctrine | None:
    """It needs one only if its race's usual navy has one."""
    if navy.doctrine or usual_navy(0, navy.race).doctrine is None:
        return navy.doctrine
    return nearest_doctrine(navy.designs)


def _objections(design: Design, options: CampaignOptions) -> Iterator[str]:
    yield from unfit(design, [design.race], options)
    if not options.navy_limits and (why := misclassed(design)):
        yield why
    points = points_with_fighters(design)
    if design.role == "mothership" and points > MAX_MOTHERSHIP:
        yield f"{design.name}: a mothership may cost {MAX_MOTHERSHIP} points, not {points} (C38)"
    if options.resource_free and is_fleet_auxiliary(design) and points > MAX_FREE_AUXILIARY:
        yield (
            f"{design.name}: in a resource-free campaign an auxiliary may cost"
            f" {MAX_FREE_AUXILIARY} points, not {points} (C38)"
        )
