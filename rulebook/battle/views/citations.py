"""Which rule to read about each thing that happens in a battle."""

from rulebook.battle.engine.looks import ATTACKS
from rulebook.battle.model import events as e

BY_EVENT: dict[type, str] = {
    e.BattleBegan: "C27",
    e.InitiativeRolled: "B6",
    e.Moved: "B9",
    e.Intercepted: "B43",
    e.Damaged: "B32",
    e.ThresholdChecked: "B35",
    e.SystemLost: "B36",
    e.RepairTried: "B38",
    e.Destroyed: "B33",
    e.GroupLaunched: "B57",
    e.GroupLanded: "B58",
    e.GroupMoved: "B61",
    e.BattleEnded: "C30",
}


def rule_of(event: e.Event) -> str:
    """Its id, or nothing."""
    if isinstance(event, e.Fired):
        return ATTACKS[event.weapon].rule if event.weapon in ATTACKS else ""
    return getattr(event, "rule", "") or BY_EVENT.get(type(event), "")
