"""The computer's truces (C39). One is worth having only while it frees ships for a harder war."""

from computer.campaign.admiral import Level
from computer.campaign.rivals import SIZEABLE, Rivals, betrayers
from rulebook.strategy.diplomacy import TruceChange
from rulebook.strategy.events import Grievance
from rulebook.strategy.state import Dealings
from rulebook.strategy.view import View
from rulebook.terms import Tag

_TACT = 6  # turns after a refusal or a truce, in which it makes no offer
TERM = 10  # turns for which a truce is worth keeping, unless there is a leader to fight
ENDGAME = 6  # the last turns, in which only the score matters
_PAYBACK = 3  # turns of the income that it gives up, which it weighs against a rival's fleets
# How many turns old the news of another enemy may be, for it to make a truce and to keep one.
_TO_MAKE, _TO_KEEP = 1, 4
_LATELY = 3  # turns


def answer(view: View, suitor: Tag, level: Level) -> TruceChange:
    """A caretaker attacks nobody, so it has nothing to give up."""
    why = None if level == "caretaker" else Counsel(view).against_making(suitor)
    return TruceChange(view.faction.tag, suitor, why is None, why)


def overtures(view: View, level: Level) -> list[TruceChange]:
    """What it says as orders close. A caretaker leaves its player's truces as they are."""
    own = view.faction
    if level == "caretaker" or len(view.factions) - len(view.allies) <= 1:
        return []
    counsel = Counsel(view)
    said = [
        TruceChange(own.tag, tag, False, why)
        for tag in (*own.partners, *own.offers_made)
        if tag not in (*view.allies, *own.truces_until) and (why := counsel.against_keeping(tag))
    ]
    for tag in own.offers_received:
        why = counsel.against_making(tag)
        said.append(TruceChange(own.tag, tag, why is None, why))
        if why is None:
            counsel.enemies = [enemy for enemy in counsel.enemies if enemy != tag]
    is_free = level == "admiral" and not (said or own.offers_made)
    if is_free and (courted := counsel.to_court()):
        said.append(TruceChange(own.tag, courted, True))
    return said


class Counsel:
    def __init__(self, view: View) -> None:
        self.view, self.rivals = view, Rivals(view)
        peaceful = [*view.faction.partners, *view.faction.offers_made]
        peaceful += [banner.tag for banner in view.factions if banner.resigned]
        self.enemies = [tag for tag in self.rivals.by_tag if tag not in peaceful]
        self.is_endgame = view.turn > view.options.max_turns - ENDGAME

    def against_making(self, tag: Tag) -> Grievance | None:
        if tag in betrayers(self.view):
            return "betrayal"
        if why := self._affront(tag):
            return why
        if self._has_a_leader_to_fight(_LATELY):
            return None if self.rivals.by_tag[tag].unseen_for <= TERM else "no gain"
        pays = self._is_pressed(tag, _TO_MAKE) and self._gain(tag) > 0 and not self.is_endgame
        return None if pays else "no gain"

    def against_keeping(self, tag: Tag) -> Grievance | None:
        """It sees little of a partner, so it does not weigh the gain again."""
        if why := self._affront(tag):
            return why
        if self._has_a_leader_to_fight(_TO_KEEP):
            return None
        agreed = self._past(tag).agreed  # which a truce that 0.1.0 stored does not have
        age = 0 if agreed is None else self.view.turn - agreed
        is_spent = tag in self.view.faction.partners and age >= TERM
        pays = self._is_pressed(tag, _TO_KEEP) and not is_spent and not self.is_endgame
        return None if pays else "no gain"

    def needs_an_ally(self, tag: Tag) -> bool:
        """Only a partner, and only against a leader that it could not catch alone."""
        return tag in self.view.faction.partners and self._has_a_leader_to_fight(_LATELY)

    def to_court(self) -> Tag | None:
        """Of the neighbours with which a truce would pay, the one with which it pays best."""
        turn, by_tag = self.view.turn, self.rivals.by_tag
        near = (tag for tag in self.enemies if by_tag[tag].unseen_for <= _LATELY)
        parted = {tag: self._past(tag).parted for tag in near}
        fresh = (tag for tag, when in parted.items() if when is None or turn - when > _TACT)
        return max((t for t in fresh if not self.against_making(t)), key=self._gain, default=None)

    def _affront(self, tag: Tag) -> Grievance | None:
        if tag == self.rivals.leader:
            return "leader"
        # Ships may have sailed before the truce was made, or at what they took for the leader's.
        is_new = tag in self.view.faction.partners and self._past(tag).agreed == self.view.turn
        is_excused = is_new or self._has_a_leader_to_fight(_TO_KEEP)
        is_intruding = self.rivals.by_tag[tag].intruders >= SIZEABLE
        return "trespass" if is_intruding and not is_excused else None

    def _gain(self, tag: Tag) -> int:
        """The fleets that it would no longer face, less the systems that it could have had."""
        rival = self.rivals.by_tag[tag]
        return rival.menace(_LATELY) - _PAYBACK * rival.spoils

    def _has_a_leader_to_fight(self, turns: int) -> bool:
        leader = self.rivals.leader
        return leader in self.enemies and self.rivals.by_tag[leader].unseen_for <= turns

    def _is_pressed(self, besides: Tag, turns: int) -> bool:
        return any(self.rivals.by_tag[tag].menace(turns) for tag in self.enemies if tag != besides)

    def _past(self, tag: Tag) -> Dealings:
        return self.view.faction.dealings.get(tag, Dealings())
