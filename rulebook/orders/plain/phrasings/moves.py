"""The wordings of orders to move and to stay."""

from rulebook.orders import campaign
from rulebook.orders.syntax import Order

TELLING = "[tell/order/get/ask/use/put]"
UNSURE_RETREAT = "{objection=it may be a move, or where to go after a lost battle}"

_SHIPS = f"{TELLING} {{ships:ships}}"
_NAMED = f"{TELLING} {{ships:stated}}"
_GO = """(
    ~move/send/go/jump/head/take/bring/travel/proceed/advance/sail/fly/dispatch/return/deploy/push
  | ~pull/shift/relocate/redeploy/come/continue/recall/run/slip/hop/press/march/rotate/swing
  | ~depart/cross/route/reroute/redirect/divert
  | ~carry on | ~make its/their/her way | ~set (sail/off/out | [a] course)
)"""
_VISIT = """(
    ~explore/scout/claim/capture/attack/invade/take/occupy/colonise/colonize/settle/seize/grab [out]
  | ~survey/investigate/visit/retake/reconnoitre/recon/probe/raid/hit/secure/try/assault/conquer
  | ~recapture/reclaim | ~check [out] | ~leave/make for | ~advance on | meet it/them at/in
  | [have/take a] look/peek at/around/round
)"""
_ONWARD = f"([,] [and] (then | from there) [{_GO} [it/them]] [on/onward] [to] | [,] [on] to)"
_STOPS = f"{{place:place}} [{_ONWARD} {{second:place}} [{_ONWARD} {{third:place}}]]"
_VIA = r"[,/\(] ([going/passing] via/through | by way of | stopping [off] at/in) {via:place,} [\)]"
_BUT = "(except/without/minus/bar | but [not] | apart from | except for)"
_ROUTE = f"""[from {{origin:hex}} | out of {{origin:hex}} [and]] | [[too] {_VIA}]
  | [[,] (instead of | rather than) {{_:place}}] | [[,] {_BUT} {{staying:stated}}]"""

_HELD = f"{TELLING} {{fleet:ships}}"
_STAYING = """[
    position/positions/station/put/still/tight/fast/firm/behind/there/here | in place/position/port
  | where it/they/she/i is/are | as it/they/she is/are
] | [(at/in/on | in orbit of/at) {origin:hex} | {origin:home_hex}]"""

REWORDED: dict[type[Order], list[str]] = {
    campaign.Move: [
        f"""< {_GO} | {_SHIPS} | (to/towards/toward/for/into/onto {_STOPS} | {{place:home}})
            | {_ROUTE} >""",
        f"< (~withdraw | ~fall back) | {_NAMED} | (to/on {_STOPS} | {{place:home}}) | {_ROUTE} >",
        f"< to {_STOPS} | {_NAMED} | [transfer/detach] | {_ROUTE} >",
        f"""< {_VISIT} {_STOPS} | [with/using] {_SHIPS} | [and] | {_ROUTE}
            | [{_GO} | detach | ~split/peel/break off] >""",
        f"< ~reinforce {{place:place}} | {_NAMED} | [{_GO}] >",
        f"{{ships:stated}} [:/-/=] [go/jump/back] {{place:place}} [{_VIA}]",
        f"{{ships:stated}} :/-/= {{origin:hex}} to {_STOPS} [{_VIA}]",
        "(want/need | id like) {ships:stated} back (at/in {place:place} | {place:home})",
        "call {ships:stated} [back] (to {place:place} | {place:home})",
        f"< [{_GO}] | {{ships:stated}} [each {{each=1}}] | to/explore/scout {{places:place,}} >",
        f"< retreat/retreats | {_NAMED} | to {{place:place}} > {UNSURE_RETREAT}",
    ],
    campaign.Hold: [
        f"< ~hold/stay/remain/wait/halt/stop/sit/stand/park/rest/hang | {_HELD} | {_STAYING} >",
        f"< ~keep/leave/station {{fleet:stated}} | {_STAYING} >",
        f"""< ~hold/defend/guard/garrison/protect/watch {{origin:hex}} | [with] {_HELD}
            | [~stay/remain/keep/leave [behind] [and]] >""",
        """< (~maintain/keep position/station | no move/movement [for]) | {fleet:stated}
            | [at/in {origin:hex}] >""",
    ],
}
