"""The wordings of a fleet's standing tactics. Each sets one part, and `tactics` joins them."""

from rulebook.orders import campaign
from rulebook.orders.plain.phrasings.moves import TELLING, UNSURE_RETREAT
from rulebook.orders.syntax import Order

_FLEET = f"{TELLING} {{fleet:ships}} [,]"
_WHOSE = "[for/of/with/involving] {fleet:ships}"
_FIGHTING = "battle/battles/fight/fights/fighting/combat/engagement/engagements/trouble/scrap"
# Tactics are for when there is a battle, so this condition adds nothing to them.
_IN_BATTLE = f"""[,] (
    in [a/any/the/every/all] {_FIGHTING}
  | if/when (
        attacked/beaten/defeated/needed/necessary/losing/engaged/outnumbered/pressed
      | it/they/she/we (is/are/get/gets attacked/beaten/defeated | lose/loses | has/have to)
      | things/it go/goes badly/wrong | (there is | theres | it comes to) [a] {_FIGHTING}
    ) [,]
)"""

_STANCE = f"""(
    [a/an/full/more/very] (
        aggressive/aggressively/aggro/offensive {{stance=aggressive}}
      | balanced/normal/normally {{stance=balanced}}
      | cautious/cautiously/careful/carefully/defensive/defensively {{stance=cautious}}
      | evade/evasive/evasion {{stance=evade}}
    )
  | ~avoid [all/any] ({_FIGHTING} | the enemy) {{stance=evade}}
  | ~run/flee [away] from [any] ({_FIGHTING}/anything/enemies | the enemy) {{stance=evade}}
  | (~play it safe | ~keep its/their/her distance | ~hang back
    | ~keep/fight/stay at long range
    | (dont take [any] | ~take no) risks/chances) {{stance=cautious}}
  | ([with] [all] guns blazing | all out attack | ~attack/shoot on sight | ~fight to the death
    | ~stand and fight | ~attack/shoot anything [that shows/turns up | that moves]
    ) {{stance=aggressive}}
  | (~run/flee [away] | ~pull/break out/off) if/when [it/they is/are | its/theyre]
    outgunned/outnumbered/outmatched/losing {{stance=cautious}}
  | [~stay/keep] out of [any] {_FIGHTING} {{stance=evade}}
)"""
_ADOPT = """[~set/make/put/switch/swap/change/keep/adopt/use/stay | ~fight/play [it] | ~go [in]]
  | [[battle/combat] tactics/stance/posture/mode/behaviour [for/of/is]]"""

_REFUGE = """(~retreat/flee/run/withdraw | ~fall/pull back) [back]
    (to/on {place:place} | {place:home})"""
_RALLYING = """(
    retreat/fallback/rally point/system/destination/location | fallback | line/place of retreat
)"""

_BATTLES = f"[in/for/of] [any/all/every/each/the] [of] [my/our] [own] [future] {_FIGHTING}"
_MYSELF = "(myself/personally/manually/manual/ourselves | by hand | in person)"
_COMMAND = "(~command/control/lead/direct | take [personal] command/control/charge)"
_FIGHT = "~fight/play/do/run/handle/resolve/manage"
_COMPUTER = "computer/ai/autopilot"

REWORDED: dict[type[Order], list[str]] = {
    campaign.SetTactics: [
        f"""< {_STANCE} | [for] {_FLEET} | {_ADOPT} | [{_IN_BATTLE}]
            | [with {{place:place}} as [the/its/their] {_RALLYING}] >""",
        f"< (~flee/retreat/run/withdraw | ~pull/break out/off) [away] at {{hull_lost:percent}}"
        f" [percent] [damage/hull/losses] | {_FLEET} >",
        f"< defend at {{defend_at:ground}} | {_FLEET} >",
        # Where to retreat.
        f"< {_REFUGE} | {_FLEET} | {_IN_BATTLE} >",
        f"([set/have/make] {{fleet:it}} | {{fleet:unsaid}}) [should/can] {_REFUGE}",
        f"""if {{fleet:stated}} (lose/loses | is/are/get/gets attacked/beaten | has/have to retreat)
            [,] [it/they] [should/can] ({_REFUGE} | go back to {{place:place}})""",
        f"< {_REFUGE} | {{fleet:stated}} > {UNSURE_RETREAT}",
        "set {fleet:stated} ['] retreat to {place:place}",
        f"< ({_RALLYING} | retreat :/=/is) | {_WHOSE} | [at/as/is] {{place:place}} | [~set/make] >",
        # Who fights its battles.
        f"< fight {{fight:COMMAND|AUTO|TABLETOP}} | {_FLEET} >",
        f"< {_COMMAND} | {_BATTLES} | {_WHOSE} | [{_MYSELF}] > {{fight=command}}",
        f"< {_MYSELF} | {_BATTLES} | {_WHOSE} | [{_FIGHT}/switch/set/put] > {{fight=command}}",
        f"< {_FIGHT} [all] my/our own {_FIGHTING} | {_WHOSE} > {{fight=command}}",
        f"""< {_COMMAND} | {_MYSELF} | [of/for] {{fleet:stated}} | [{_IN_BATTLE}] >
            {{fight=command}}""",
        "< take [personal] command | of {fleet:stated} > {fight=command}",
        "ill command [it] {fleet:unsaid} {fight=command} {_:stop}",
        "< (manual {fight=command} | auto/autopilot {fight=auto}) | [for] {fleet:stated} >",
        f"""< {_COMPUTER}/auto/automatic/automatically | {_BATTLES} | {_WHOSE}
            | [{_FIGHT}/command/leave/switch/set/put] > {{fight=auto}}""",
        # To "run" or "handle" a fleet, with no word of battles, is to DELEGATE it.
        f"""< {_COMPUTER} | (~fight/play/do/resolve/command | ~run/handle/manage for)
            | [for] {{fleet:stated}} > {{fight=auto}}""",
        f"< on the table/tabletop | {_BATTLES} | {_WHOSE} | [{_FIGHT}] > {{fight=tabletop}}",
    ],
}
