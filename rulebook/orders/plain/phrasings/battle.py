"""The wordings of orders in a battle and in an assault."""

from rulebook.orders import assault, battle
from rulebook.orders.syntax import Order

REWORDED: dict[type[Order], list[str]] = {
    battle.Plot: [
        "plot/move/steer/turn {ships:ships} [:] {plot:plot}",
        "{ships:ships} [:/,/-] [will/should/to] {plot:plot}",
    ],
    battle.PlotOnce: ["plot {ships:ships} [:] {plot:plot} once"],
}

_AT_TARGETS = "{targets:enemy_ship,} [with {weapons:word,}]"
_QUARRY = "{target:enemy_ship} [[at/to] range {distance:number}]"
_RESERVED = "[the/its/your] [class-1 | class [-] 1] {weapons:word,}"
_ROLE = "([enemy] ships {role=ships} | [point] defence/defense {role=defence})"
_SHOOT = "fire/shoot/target/attack/engage/destroy/kill/hit"
_GROUPS = "[send/move/order] {groups:deck_groups} [:/,/-] [will/should]"
_ADVANCE = "[go/move/head/advance/make/push/run] [to/for/towards/on]"
_MANNER = "[,/and | [at] pace {pace:number} | [by] [the] {catwalk:CATWALK} | {walls:WALLS}]*"

ALSO_WORDED: dict[type[Order], list[str]] = {
    battle.Fire: [
        f"{_SHOOT} {{ships:ships}} at/on {_AT_TARGETS}",
        f"{_SHOOT} {{ships:unsaid}} {_AT_TARGETS}",
        f"open/concentrate/focus {{ships:unsaid}} [all] fire at/on {_AT_TARGETS} {{sweeping=1}}",
        f"{{ships:stated}} [:/-] on {_AT_TARGETS}",
        "fire/shoot/target at/on {targets:enemy_ship,} with {ships:stated}",
    ],
    battle.FireAtWill: ["open {ships:unsaid} fire"],
    battle.Cease: ["cease/hold {ships:unsaid} [your] fire/firing"],
    battle.Guard: [
        "guard {ships:unsaid} against {attackers:attacker,} [first]",
        "[point] defence/defense/pds {ships:unsaid} fire/fires at/on {attackers:attacker,} first",
    ],
    battle.Reserve: [
        f"reserve/hold/keep/save {{ships:unsaid}} [back] {_RESERVED} [back] for {_ROLE}",
    ],
    battle.Pursue: [
        f"pursue/chase/follow/hunt/intercept {{ships:ships}} {_QUARRY}",
        f"go/close {{ships:unsaid}} after/on/with {_QUARRY}",
    ],
    battle.Form: [
        "form {ships:ships} up on {leader:own_ship}",
        "follow {ships:unsaid} {leader:own_ship}",
    ],
    battle.Auto: ["put/set {ships:ships} on/to auto", "{ships:stated} on/to auto"],
    battle.Flee: ["retreat/withdraw/disengage/run/escape {ships:ships} [away]"],
    battle.Jump: ["jump {ships:ships} out/away"],
    battle.Strike: ["surrender {ships:ships}"],
    battle.Launch: ["launch {groups:unsaid} [all/its/the] fighters"],
    battle.Recall: ["recall {groups:unsaid} [all/its/the] fighters"],
    battle.SalvoAtShip: [
        "fire/launch {ship:unsaid} [a] salvo/missiles at {target:enemy_ship}",
    ],
    battle.OfferCeasefire: ["offer/propose/accept [a/the] (ceasefire/truce | cease [-] fire)"],
    assault.CutIn: [
        "[party] {party:number} [:/,] [will] (breach/breaches | cut/cuts in) [at] {square:square}"
        " [,/and | with {groups:deck_groups} | [with/using] {explosives:number} explosives]*",
    ],
    assault.Goal: [
        f"{_GROUPS} ({_ADVANCE} | take/storm) [the] bridge {{aim=bridge}} {_MANNER}",
        f"{_GROUPS} hold/holds/stay/wait [position/put] {{aim=hold}} {_MANNER}",
        f"{_GROUPS} (withdraw/retreat | fall back) {{aim=withdraw}} {_MANNER}",
        "hold {groups:deck_groups} {aim=hold}",
        "withdraw {groups:deck_groups} {aim=withdraw}",
    ],
    assault.GoalAtBreach: [f"{_GROUPS} {_ADVANCE} [the] breach [{{party:number}}] {_MANNER}"],
    assault.GoalAtSquare: [f"{_GROUPS} {_ADVANCE} [square] {{square:square}} {_MANNER}"],
}
