"""How the computer fights saucers, and how it fights against them."""

from collections.abc import Iterator

from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score
from computer.battle.playbook import Playbook, playbook
from computer.battle.races.splaarg import munitions, pairing, spinning
from computer.battle.races.splaarg import wariness as wariness
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.pieces import Ship
from rulebook.battle.races.splaarg.saucers import RACE
from rulebook.orders.battle import BattleOrder, Plot, Use
from rulebook.terms import Stance


def _uncommitted(ship: Ship, book: OrderBook) -> bool:
    return not (book.find(ship.id, Plot) or book.find(ship.id, Use))


@playbook(RACE)
class SaucerPlaybook(Playbook):
    def before_plotting(self, appraisal: Appraisal, ship: Ship) -> Iterator[BattleOrder]:
        for judge in (spinning.fire_nova, spinning.engage_disc, pairing.dock_or_part):
            if _uncommitted(ship, appraisal.book):
                yield from judge(appraisal, ship)

    def fighting(self, appraisal: Appraisal, ship: Ship, stance: Stance) -> Score:
        return munitions.with_a_ball_to_hold(
            appraisal, ship, super().fighting(appraisal, ship, stance)
        )

    def after_plotting(self, appraisal: Appraisal, ship: Ship) -> Iterator[BattleOrder]:
        if not appraisal.book.find(ship.id, Use):
            yield from munitions.uses(appraisal, ship)
            yield from spinning.lay_nova(appraisal, ship)
        yield from munitions.steering(appraisal, ship)
