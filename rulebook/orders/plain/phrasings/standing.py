"""The wordings of standing orders, and of the orders that end them."""

from rulebook.orders import standing
from rulebook.orders.plain.phrasings.padding import AFTER_SUBJECT
from rulebook.orders.syntax import Order

_ALWAYS = "(always | every/each turn)"
_NEW_SHIPS = "[all] [the/my] new ships/builds"
_YARD = "[built] at/from/in {place:place}"
_RALLYING = f"""(
    rally [from] {{place:place}} | rally/send {_NEW_SHIPS} {_YARD} | {_NEW_SHIPS} {_YARD} go/rally
)"""
_LOTS = "{lots:lot,} [at/in {place:place}] [with {fighters:fighters,} [fighters]]"
_PICKETS = "(a picket/garrison | pickets/garrisons) [behind] [at/in each/every system]"
_COMPUTER = "[the] computer/admiral"
_SCOUTING = "[all] [the/my] (scouting [and picketing] | picketing and scouting)"
_TOLD = f"{{ships:stated}} {AFTER_SUBJECT}"
_STOP = "(stop/cancel/end/halt/cease/quit | call/turn/switch off)"
_MYSELF = "(myself/ourselves/manually | by hand)"
_CONTROL = "[the] control/command of/over"
# "The new ships" may be only those of this turn.
_FROM_ANY_YARD = (
    "(rally [[all] new ships] | send [all] new/future ships | [all] new ships go/rally)"
)

REWORDED: dict[type[Order], list[str]] = {
    standing.Rally: [
        f"{_RALLYING} to/at {{goal:known_place}}",
        f"{_FROM_ANY_YARD} to/at {{goal:known_place}}",
        "[set] [the/a/my] rally point is/to/at/: {goal:known_place}",
        "[set] [the/a] rally point for/of {place:place} is/to/at/: {goal:place}",
    ],
    standing.RallyOn: [f"({_RALLYING} | {_FROM_ANY_YARD}) (on/to | to join) {{fleet:fleet}}"],
    standing.AlwaysBuild: [
        f"({_ALWAYS} [,] build | keep building) {_LOTS} [every/each/a turn]",
        f"build {_LOTS} every/each turn [at/in {{place:place}}]",
    ],
    standing.AlwaysRearm: [
        "always rearm {ships:stated} [at a yard]",
        "rearm ({ships:stated} | {ships=ALL}) automatically",
        "rearm {ships:stated} whenever [it/they is/are] at a yard",
        f"{_TOLD} always rearm/rearms",
    ],
    standing.AlwaysPicket: [
        "always picket [with] {ships:stated}",
        f"always leave {_PICKETS} (from/with {{ships:stated}} | {{ships=ALL}})",
        f"{_TOLD} always leave/leaves {_PICKETS}",
        f"[have/let/tell] {_TOLD} leave/leaves pickets/garrisons [behind] [as it goes]",
    ],
    standing.Unite: [
        "unite {ships:stated} with {fleet:fleet}",
        f"{_TOLD} (unite/unites/rendezvous | catch/catches up) with {{fleet:fleet}}",
    ],
    standing.UniteAt: [
        "unite {ships:stated} at {place:place}",
        f"{_TOLD} unite/unites at {{place:place}}",
    ],
    standing.DelegateScouting: [
        f"delegate {_SCOUTING} [to {_COMPUTER}]",
        f"hand/give/leave [over] {_SCOUTING} [over] to {_COMPUTER}",
        f"let {_COMPUTER} do/handle/run {_SCOUTING}",
    ],
    standing.Delegate: [
        f"delegate {{ships:stated}} [to {_COMPUTER}]",
        f"hand/give [over] {{ships:stated}} [over] to {_COMPUTER}",
        f"let {_COMPUTER} command/handle/run/manage {{ships:stated}}",
    ],
    standing.StopRallying: [
        f"{_STOP} (rallying | [the] rally [point]) [[at/from/for] {{place:place}}]",
    ],
    standing.StopBuilding: [
        "(stop/quit/cease building/making/buying | build no more) [the/more/any] "
        "{design:kind_of_ship} [at/in {place:place}]",
        f"{_STOP} [the/my] standing/repeat build/order of/for {{design:kind_of_ship}}"
        " [at/in {place:place}]",
    ],
    standing.StopDuty: [
        "stop {duty:REARMING|PICKETING|UNITING|DELEGATING} {ships:stated}",
        f"take [back] {{ships:stated}} [back] from {_COMPUTER} {{duty=delegating}}",
        f"(take back | retake/resume) {_CONTROL} {{ships:stated}} [from {_COMPUTER}]"
        " {duty=delegating}",
        f"take {_CONTROL} {{ships:stated}} back [from {_COMPUTER}] {{duty=delegating}}",
        f"{_STOP} (leaving {_PICKETS} | [the] picketing) {{ships=ALL}} {{duty=picketing}}",
        f"{_STOP} leaving {_PICKETS} from/with {{ships:stated}} {{duty=picketing}}",
        f"{_TOLD} stop/stops (leaving {_PICKETS} | picketing) {{duty=picketing}}",
        f"{_STOP} [the] rearming {{ships=ALL}} {{duty=rearming}}",
        f"{_TOLD} stop/stops rearming {{duty=rearming}}",
    ],
    standing.StopScouting: [
        f"{_STOP} [delegating] {_SCOUTING}",
        f"do/handle/run ({_SCOUTING} {_MYSELF} | my/our own scouting)",
        f"take (back [{_CONTROL}] {_SCOUTING} | {_SCOUTING} back) [from {_COMPUTER}]",
    ],
    standing.StopAll: [f"{_STOP} [all] [my] standing orders"],
}
