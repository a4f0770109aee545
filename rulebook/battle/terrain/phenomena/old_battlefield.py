"""An old battlefield, where either of two kinds of weapon has been left behind (H3)."""

from rulebook.battle.terrain.battlezone import LAID_LAST, Site, phenomenon
from rulebook.battle.terrain.phenomena.deadfall import lay_torpedoes
from rulebook.battle.terrain.phenomena.minefield import lay_minefield

LAID_LAST.add("old-battlefield")


@phenomenon("old-battlefield")
def lay_old_battlefield(site: Site) -> None:
    (lay_torpedoes if site.step.roll() <= 3 else lay_minefield)(site)
