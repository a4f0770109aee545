"""The ways in which each order may be worded, in the templates of `patterns`.

An order with no entry in `REWORDED` may also be worded as its own `syntax` has it. One that begins
with a verb and its ships may be turned round: "Wyvern: ram Nightjar", "First Fleet will hold".
"""

from rulebook.orders import assault, battle, campaign, immediate
from rulebook.orders.syntax import Order

# What may come before an order, between two, and after one, and changes nothing.
OPENING = """[
    please/pls/plz/kindly/ok/okay/right/so/now/and/then/also/first/finally/lastly/just/oh/ps/yes
  | ,/:/- | p . s . | next , | orders/order/moves/builds/building/movement/production :
  | hi/hello/hey/dear/morning/evening [{_:greeted}] ,/-/: | hi/hello/hey/thanks/sorry
  | [for] this turn | [for] turn {_:this_turn} [orders] | for now | meanwhile
  | i/we (will/shall | want/need/wish [to] | would like [to]) | ill/well/lets | let us
  | id/wed like [to] | (i am | im | we are | were) going to | go ahead and
  | can/could/would/will you/we/i {request=1}
]*"""
JOINING = "( ,/and/then/but/plus/while/- | , and/then/but/while )"
_PURPOSE = (
    "explore/scout/claim/take/capture/seize/grab/colonise/colonize/occupy/settle/secure/guard"
    "/protect/garrison/look/see/check/have/survey/investigate/keep/be/cover"
)
CLOSING = f"""[
    ,/- | please/pls/plz/now/too/also/again/asap/immediately/instead | as well | this turn
  | for now | for me | for this turn | right/straight away | as soon as possible
  | (thanks/thx/ta/cheers/regards | thank you | many thanks) [, | {{_:greeted}}]*
  | (because/since/so/as/for | to/and {_PURPOSE}) {{_:aside}}
]*"""

_GO = "move/send/go/jump/head/take/bring/travel/proceed/advance/sail/fly/dispatch/return/deploy"
_WAY = "[over/out/on/off/back/straight/up/down]"
_ONWARD = f"[,] [and] (then | from there) [{_GO}/continue/carry [it/them]] [on] [to]"
_ROUTE = f"""{{place:place}} [via/through {{via:place,}} | by way of {{via:place,}}]
    [from {{origin:hex}}] [{_ONWARD} {{second:place}} [{_ONWARD} {{third:place}}]]"""
_MAKE = "build/buy/make/construct/produce/order/purchase/commission/queue"
_YARD = "[a/another/one/1] [new] (yard/shipyard/dockyard | ship yard)"
_NEW_FLEET = "[a] new fleet [,] [called/named] {fleet:new_name}"
_FLEET = f"({{fleet:fleet_or_new_name}} | {_NEW_FLEET})"
_BUILDING = f"""[
    at/in/on {{place:place}} | into {_FLEET} | for/in {{fleet:fleet}}
  | [,] [and] (add/put/assign it/them/both | to join | joining) [to/in/into] {_FLEET}
  | with {{fighters:fighters,}} [fighters] | orbiting [the] {{body:word}}
]*"""
_STANCE = """(
    aggressive/aggressively {stance=aggressive} | balanced {stance=balanced}
  | cautious/cautiously/careful/defensive/defensively {stance=cautious}
  | evade/evasive {stance=evade}
) [tactics/stance/posture] [
    ,/and | flee/fleeing/retreat/run at {hull_lost:percent} [damage/hull]
  | retreat/retreating to {place:place} | fight {fight:COMMAND|AUTO|TABLETOP}
  | defend at {defend_at:ground}
]*"""
_STAY = "[position/station/put/still | where it/they is/are | there/here] [[at/in] {origin:hex}]"
_TRUCE = "[a/the/our] truce/peace/ceasefire [offer]"

# These take the place of the order's own syntax.
REWORDED: dict[type[Order], list[str]] = {
    campaign.Move: [
        f"{_GO}/transfer {{ships:ships}} {_WAY} to/towards/toward/for/into {_ROUTE}",
        f"{_GO} {{ships:ships}} from {{origin:hex}} to {_ROUTE}",
        f"{_GO} {{ships:ships}} via/through {{via:place,}} to {{place:place}}",
        f"{_GO}/come/recall {{ships:ships}} [back] {{place:home}}",
        f"{{ships:stated}} ([:/-] {_WAY} to | :/-) {_ROUTE}",
        "explore/scout/claim/capture/attack/invade/take/occupy {place:place} with {ships:stated}",
        "explore/scout/claim/capture/attack/invade/occupy {ships:unsaid} {place:place}",
    ],
    campaign.Hold: [
        f"hold/stay/remain/wait/keep/leave/halt/stop/sit {{fleet:ships}} [behind] {_STAY}",
        "defend/guard/garrison {fleet:unsaid} {origin:hex}",
    ],
    campaign.BuildYard: [
        f"{_MAKE}/add/put/start {_YARD} at/in/on {{place:place}}",
        f"[at/in] {{place:place}} [:/,/-] {_MAKE} {_YARD}",
        "set up " + _YARD + " at/in/on {place:place}",
    ],
    campaign.Build: [
        f"({_MAKE} | lay down) [me/us] {{lots:lot,}} {_BUILDING}",
        f"[at/in] {{place:place}} [:/,/-] {_MAKE}/builds {{lots:lot,}} {_BUILDING}",
    ],
    campaign.Scrap: ["scrap/decommission/dismantle/recycle {ships:ships}"],
    campaign.Rearm: ["rearm/reload/resupply {ships:ships} [with {fighters:fighters} [fighters]]"],
    campaign.Transfer: [
        f"transfer/assign/reassign/detach/split {{ships:ships}} [off/out] to/into/as {_FLEET}",
        "move/add/put/attach/merge/combine/join {ships:ships} to/in/into/with {fleet:fleet}",
        f"move/add/put/merge {{ships:ships}} to/in/into {_NEW_FLEET}",
        "join {ships:unsaid} [up] [with] {fleet:fleet}",
        f"form/create/make/start {_NEW_FLEET} with/from {{ships:stated}}",
    ],
    campaign.NameShip: [
        "name/rename/call/christen {ship:own_ship} [to/as/:] {new_name:new_name}",
    ],
    campaign.NameFleet: ["name/rename/call {fleet:known_fleet} [to/as/:] {new_name:new_name}"],
    campaign.SetTactics: [
        f"tactics/set/make/put/switch {{fleet:ships}} [tactics/stance] [to/on/:] [be] {_STANCE}",
        f"[set/change] tactics/stance for/of {{fleet:stated}} [to/:] {_STANCE}",
        f"be/fight/play {{fleet:unsaid}} {_STANCE}",
        f"{{fleet:ships}} [:/-] [tactics/stance] [:] {_STANCE}",
    ],
    campaign.Give: [
        "give/send/pay/transfer {rp:number} [rp/rps/points] to {ally:tag}",
        "give/send/pay {ally:tag} {rp:number} [rp/rps/points]",
    ],
    campaign.StartAt: ["start/begin at/in/from {place:place}"],
    campaign.Reinforce: [
        "reinforce [at] {place:place} [with {lots:lot,}]",
        "land/bring/send/put [the/my] reinforcement/reinforcements at/in/to {place:place}"
        " [with {lots:lot,}]",
    ],
    campaign.RequestAuxiliary: ["(request | ask for) [an/the] (aoe | [fleet] auxiliary)"],
    immediate.Tell: [
        "(tell/message/msg/ask | write/say/reply to | [send] [a] message to/for) {whom:audience}"
        " {message:message}",
    ],
    immediate.Ready: [
        "[i am | im | we are | were | all | orders [are] | mark me [as]] ready"
        " [to go | for the [next] turn]",
        "end [my/the/of] turn",
        "[i am | im | all | turn | thats me | orders] done/finished",
    ],
    immediate.Unready: ["unready", "[i am | im | we are | were] not ready/done/finished [yet]"],
    # One stray word must not undo a turn, end a leave or settle a battle, so these stay strict.
    immediate.Clear: ["clear/cancel/delete/drop [all] [of] [my/the] [saved] orders"],
    immediate.Back: [],
    immediate.Resign: [],
    immediate.Also: [],
    immediate.Proxy: [],
    immediate.Join: ["join"],
    battle.Plot: [
        "plot/move/steer/turn {ships:ships} [:] {plot:plot}",
        "{ships:ships} [:/,/-] [will/should/to] {plot:plot}",
    ],
    battle.PlotOnce: ["plot {ships:ships} [:] {plot:plot} once"],
}

_AT_TARGETS = "{targets:enemy_ship,} [with {weapons:word,}]"
_QUARRY = "{target:enemy_ship} [[at/to] range {distance:number}]"
_SHOOT = "fire/shoot/target/attack/engage"
_GROUPS = "[send/move/order] {groups:deck_groups} [:/,/-] [will/should]"
_ADVANCE = "[go/move/head/advance/make/push/run] [to/for/towards/on]"
_MANNER = "[,/and | [at] pace {pace:number} | [by] [the] {catwalk:CATWALK} | {walls:WALLS}]*"

# These are understood as well as the order's own syntax.
ALSO_WORDED: dict[type[Order], list[str]] = {
    immediate.Truce: [
        f"[offer/propose/accept/make/agree/sign [to]] {_TRUCE} [with/to/from] {{faction:tag}}",
        f"offer {{faction:tag}} {_TRUCE}",
    ],
    immediate.BreakTruce: [
        f"break/end/cancel/decline/reject/refuse {_TRUCE} with/from {{faction:tag}}",
    ],
    immediate.VoteEnd: ["[i] vote to end [the campaign/game]"],
    immediate.Away: ["[i am | im | be] (away | on leave/holiday) for {days:number} day/days"],
    immediate.Fight: [
        "let the computer fight/command [it | this battle/one] {how=auto}",
        "command [it | this/the battle/one] [myself] {how=command}",
        "fight [it] on the table/tabletop {how=tabletop}",
    ],
    battle.Fire: [
        f"{_SHOOT} {{ships:ships}} at/on {_AT_TARGETS}",
        f"{_SHOOT} {{ships:unsaid}} {_AT_TARGETS}",
        f"open/concentrate/focus {{ships:unsaid}} [all] fire at/on {_AT_TARGETS}",
        "fire/shoot/target at/on {targets:enemy_ship,} with {ships:stated}",
    ],
    battle.FireAtWill: ["open {ships:unsaid} fire"],
    battle.Cease: ["cease/hold {ships:unsaid} [your] fire/firing"],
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

# What goes round the ships when they come before their verb.
BEFORE_SUBJECT = "[have/let/tell/order/get/send/use/ask]"
AFTER_SUBJECT = "[:/,/-] [please] [will/should/must/shall/can/to | is/are/needs/need to] [also]"
