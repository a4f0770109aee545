"""The wordings of orders that build, scrap, regroup and name, and of the campaign's others."""

from rulebook.orders import campaign
from rulebook.orders.plain.phrasings.moves import TELLING
from rulebook.orders.syntax import Order

_MAKE = """(
    ~build/buy/make/construct/produce/order/purchase/commission/queue/requisition
  | ~lay down | (~start/begin | work begins) [work] [on] | ~knock/crank/churn/turn up/out
)"""
_WANT = """(
    want/need/get/add/gimme/grab | give me/us | (id/wed | would) [also] like/love
  | can/could i/we have | put me down for
  | ~spend/use/put [all] (it | [the/my] (money/rest/change/rp/cash | rest of the/my money)) on/for
)"""
_YARD = "[a/another/one/1] [new/second] (yard/shipyard/dockyard | ship yard)"
_A_FLEET = """([a] new/separate/second | a/one | its/their/her own [new])
    (fleet/group/squadron/squad/force | task force/group)"""
_CALLED = "[,] ([and] (call/name it/them | to be called) | called/named | with the name)"
_NEW_FLEET = f"{_A_FLEET} [{_CALLED} | ,/:] {{fleet:new_name}}"
_FLEET = f"({{fleet:fleet_or_new_name}} | {_NEW_FLEET})"
_BUILDING = f"""[at/in/on/from/for {{place:place}} | at/in/from the/my yard/shipyard]
  | [ into {_FLEET} | for/in {{fleet:fleet}} | as/in {_NEW_FLEET}
    | [,] [and] (add/put/assign it/them/both | to join | joining) [to/in/into] {_FLEET} ]
  | [with {{fighters:fighters,}} [fighters]] | [orbiting [the] {{body:word}}]
  | [to/on the [build/building] queue/list | on the go | going]"""
_SPLIT = "~form/create/make/start/split/take/put/move/group/detach/pull/peel/break/become/go/get"
_GATHER = f"({_SPLIT} | ~combine/merge/gather)"
_ADD = """(
    ~move/add/put/attach/go/stick/send/shift/pass/give/swap/switch/pop/drop
  | ~merge/combine/fold/roll {means=fleet} | ~join {wherever=yes}
)"""
_MEMBERS = "[,] [with/from/of/using | consisting of] {ships:stated} [in it] {means=ship}"
_RENAMED = "{fleet:stated}"
_NEW_NAME = "{new_name:new_name}"
_PAY = "give/send/pay/repay/transfer/gift/offer/donate/lend"

REWORDED: dict[type[Order], list[str]] = {
    campaign.BuildYard: [
        f"""< ({_MAKE} | {_WANT} | ~put/start/raise/set/drop/open) | {_YARD}
            | [going] [at/in/on] {{place:place}} >""",
        f"[at/in] {{place:place}} [:/,/-] [{_MAKE} | gets/needs] {_YARD}",
        f"{_YARD} at/in/on {{place:place}}",
    ],
    campaign.Build: [
        f"< {_MAKE} | {{lots:lot,}} | [{_WANT}] | {_BUILDING} >",
        f"< {_WANT} | {{lots:counted_lot,}} | {_BUILDING} >",
        f"[at/in] {{place:place}} [:/,/-] < {_MAKE} | {{lots:lot,}} | {_BUILDING} >",
        "{place:place} :/- {lots:counted_lot,} {verbless:joined}",
        f"{{verbless:joined}} {{lots:counted_lot,}} [< {_BUILDING} >]",
    ],
    campaign.Scrap: [
        "< (~scrap/decommission/dismantle/recycle/sell/retire/bin | ~get rid of) | {ships:ships} >"
    ],
    campaign.Rearm: [
        "< ~rearm/reload/resupply | {ships:ships} | [with {fighters:fighters} [fighters]] >"
    ],
    campaign.Transfer: [
        f"""< (~transfer/assign/reassign | ~detach/split {{means=ship}}) | {{ships:ships}}
            | to/into/as {_FLEET} >""",
        f"< {_ADD} | {{ships:ships}} | (to/in/into/with/inside | in with) {{fleet:fleet}} >",
        f"""< ([go and] ~join/rejoin [up] [with] | ~link up with) {{fleet:fleet}}
            | {TELLING} {{ships:ships}} [,]
            | [~send/go] | [[,] wherever it/they (is/are/goes | has/have got to)] >
            {{wherever=yes}}""",
        "{ships:stated} to/into {fleet:fleet}",
        "merge/combine {fleet:fleet} and {ships:stated} {means=fleet}",
        f"< [into/in/as] {_NEW_FLEET} | {_MEMBERS} | [{_GATHER}] | [and {_SPLIT}] >",
        f"< {_CALLED} {{fleet:new_name}} | [into/in/as] {_A_FLEET} | {_MEMBERS} | [{_SPLIT}] >",
        f"split/detach/peel [off] {{ships:stated}} [off] {_CALLED} {{fleet:new_name}}",
        "< {ships:stated} | become/form {fleet:fleet_or_new_name} >",
        "form/create {fleet:fleet_or_new_name} with/from {ships:stated}",
    ],
    campaign.NameShip: [],
    # The name goes to a ship or a fleet, whichever is meant.
    campaign.NameFleet: [
        f"name/rename/christen/rechristen/rebrand {_RENAMED} [to/as/:/=] {_NEW_NAME}",
        f"(call {_RENAMED} | {_RENAMED} (becomes | is now)) {{new_name:proper_name}}",
        f"""< (is/are/be/gets/get [now] | now) (called/named/renamed [to/as] | known as) {_NEW_NAME}
            | {_RENAMED} >""",
        f"{_RENAMED} [:/,/-] (rename [it] to/as | [new] name is) {_NEW_NAME}",
        f"change ({_RENAMED} [' s] name | [the] name of {_RENAMED}) to {_NEW_NAME}",
    ],
    campaign.Give: [
        f"< ~{_PAY} | {{rp:number}} rp/rps/points | to {{ally:tag}} >",
        "give/pay/send {rp:number} to {ally:tag}",
        f"{_PAY} {{ally:tag}} {{rp:number}} [rp/rps/points]",
        "{rp:number} rp/rps to/for {ally:tag}",
    ],
    campaign.StartAt: ["start/begin at/in/from {place:place}"],
    campaign.Reinforce: [
        "reinforce [at] {place:place} [with {lots:lot,}]",
        "land/bring/send/put [the/my] reinforcement/reinforcements at/in/to {place:place}"
        " [with {lots:lot,}]",
    ],
    campaign.RequestAuxiliary: ["(request | ask for) [an/the] (aoe | [fleet] auxiliary)"],
}
