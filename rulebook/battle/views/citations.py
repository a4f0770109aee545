"""Which rule to read about each thing that happens in a battle."""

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
BY_WEAPON = {
    "beam": "B26",
    "pulse_torpedo": "B29",
    "submunition": "B30",
    "needle_beam": "B31",
    "salvo": "B46",
    "mt_missile": "B55",
    "fighters": "B62",
    "nova_cannon": "B72",
    "wave_gun": "B73",
    "mine": "B74",
    "kgun": "A5",
    "mkp": "A7",
    "scattergun": "A8",
    "pulser": "A14",
    "plasma_bolt": "A16",
    "stinger": "A27",
    "pod_launcher": "A30",
    "leech": "A30",
    "spinning_nova": "Z4",
    "cloud": "Z6",
    "electro_leeches": "Z7",
    "nova_disc": "Z8",
    "electromagnomine": "Z10",
    "infraball": "Z11",
    "proton_disruptor": "H25",
}


def rule_of(event: e.Event) -> str:
    """Its id, or nothing."""
    if isinstance(event, e.Fired):
        return BY_WEAPON.get(event.weapon, "")
    return getattr(event, "rule", "") or BY_EVENT.get(type(event), "")
