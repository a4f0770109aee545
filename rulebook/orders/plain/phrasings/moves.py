"""The wordings of orders to move and to stay."""

from rulebook.orders import campaign
from rulebook.orders.syntax import Order

TELLING = "[tell/order/get/ask/use/put]"
UNSURE_RETREAT = "{objection=it may be a move, or where to go after a lost battle}"

_SHIPS = f"{TELLING} {{ships:ships}} [,]"
_NAMED = f"{TELLING} {{ships:stated}}"
_GO = """(
    ~move/send/go/jump/head/take/bring/travel/proceed/advance/sail/fly/dispatch/return/deploy/push
  | ~pull/shift/relocate/redeploy/come/continue/recall/run/slip/hop/press/march/rotate/swing
  | ~depart/cross/route/reroute/redirect/divert | {_:any_verb} over/out/off/across/down/along
  | ~keep going | ~carry on | ~make its/their/her way | ~set (sail/off/out | [a] course)
)"""
_VISIT = """(
    ~explore/scout/claim/capture/attack/invade/take/occupy/colonise/colonize/settle/seize/grab [out]
  | ~survey/investigate/visit/retake/reconnoitre/recon/probe/raid/hit/secure/try/assault/conquer
  | ~recapture/reclaim | ~check [out] | ~leave/make for | ~advance on | meet it/them at/in
  | ~join the attack on | [have/take a] look/peek/nose/sniff/poke/wander at/around/round
  | ~cover | ~take over at | (~rendezvous | ~meet up) [with it/them] at/in
)"""
_PART = "~detach/split/peel/break/drop/spin {means=ship}"
_ONWARD = f"([,] [and] (then | from there) [{_GO} [it/them]] [on/onward/back] [to] | [,] [on] to)"
_STOPS = f"{{place:place}} [{_ONWARD} {{second:place}} [{_ONWARD} {{third:place}}]]"
_VIA = r"[,/\(] ([going/passing] via/through | by way of | stopping [off] at/in) {via:place,} [\)]"
_BUT = "(except/without/minus/bar/less | but [not] | apart from | except for)"
_ROUTE = f"""[(from | out of) ({{origin:hex}} | there/here) [,/and]] | [[too] {_VIA}]
  | [[,] (instead of | rather than) {{_:place}}] | [[,] {_BUT} {{staying:stated}}]"""

_HELD = f"{TELLING} {{fleet:ships}} [,]"
_STAY = "~hold/stay/remain/halt/stop/sit/stand/park/rest/hang/idle"
_STAYING = """[
    position/positions/station/put/still/tight/fast/firm/behind/there/here | in place/position/port
  | the fort | this one out
  | where it/they/she/i is/are | as it/they/she is/are
] | [(at/in/on | in orbit of/at) {origin:hex} | {origin:home_hex}]"""

REWORDED: dict[type[Order], list[str]] = {
    campaign.Move: [
        f"""< {_GO} | {_SHIPS} | ([home] to/towards/toward/for/into/onto {_STOPS} | {{place:home}})
            | {_ROUTE} >""",
        f"< (~withdraw | ~fall back) | {_NAMED} | (to/on {_STOPS} | {{place:home}}) | {_ROUTE} >",
        f"< to {_STOPS} | {_NAMED} | [transfer | {_PART}] | {_ROUTE} >",
        f"""< {_VISIT} [{{_:tag}} [ships/fleet/forces] at/in] {_STOPS} [back]
            | [with/using] {_SHIPS} | [and] | {_ROUTE}
            | [{_GO} | {_PART}] >""",
        f"< ~reinforce {{place:place}} | {_NAMED} | [{_GO} [and]] >",
        "throw {ships:stated} at {place:place}",
        "take/bring {ships:stated} along [with it/them] {like=place}",
        f"{{ships:stated}} [:/-/=] [go/jump/back] {{place:place}} [{_VIA}]",
        f"{{ships:stated}} :/-/= {{origin:hex}} to {_STOPS} [{_VIA}]",
        "(want/need | id like) {ships:stated} back/over/out (at/in {place:place} | {place:home})",
        f"< ~follow it/them to {_STOPS} | {_NAMED} >",
        f"""< {_NAMED} | (~follow it/them | ~meet/join it/them there | {_GO} [in] there
            | ~go/tag/come [along] with it/them) > {{like=place}}""",
        "send {ships:stated} [in] there {like=place}",
        "([do] [the] same [goes] for/with {ships:stated} | {ships:stated} too/likewise) {like=any}",
        "ditto/likewise [for] {ships:stated} {like=any}",
        "call {ships:stated} [back] (to {place:place} | {place:home})",
        f"< [{_GO}] | {{ships:stated}} [each {{each=1}}] | to/explore/scout {{places:place,}} >",
        f"< retreat/retreats | {_NAMED} | to {{place:place}} > {UNSURE_RETREAT}",
    ],
    campaign.Hold: [
        f"< {_STAY} | {_HELD} | {_STAYING} >",
        f"""< (~dig in | ~stand guard/watch/by | ~keep watch) | {_HELD}
            | [[at/in/over] {{origin:hex}}] >""",
        f"< ~wait | {_HELD} | (at/in {{origin:hex}} | there/here/behind | where it/they is/are) >",
        "leave {fleet:stated} alone/be",
        "nobody/nothing else moves {fleet:others}",
        f"< (~keep/station | ~leave/drop {{means=ship}}) [off] {{fleet:stated}} | {_STAYING} >",
        f"""< ~hold/defend/guard/garrison/protect/watch {{origin:hex}} | [with] {_HELD}
            | [~stay/remain/keep/leave [behind] [and]] >""",
        """{fleet:stated} [:/-] (dont/doesnt/isnt/arent | do/does not | [is/are] not [to])
            (move/moving | go/going anywhere)""",
        """< (~maintain/keep position/station | no move/movement [for]) | {fleet:stated}
            | [at/in {origin:hex}] >""",
    ],
}
