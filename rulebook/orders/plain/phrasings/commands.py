"""The wordings of the commands that act at once."""

from typing import get_args

from rulebook.orders import chronicle, enquiries, immediate
from rulebook.orders.syntax import Order

_PEACE = """(truce/peace/ceasefire/pact/armistice | cease [-] fire | non [-] aggression [pact])
    [offer/deal/proposal/treaty]"""
_WHOSE = "[a/the/our/my/that/this/their] [existing/current] [{faction:tag} [']]"
_TRUCE = f"{_WHOSE} [offer of [a]] {_PEACE} [(with/from/of/to/for | offered by) {{faction:tag}}]"
_OFFER = f"{_WHOSE} offer/proposal/deal [from/of {{faction:tag}}]"
_ACCEPT = """(
    ~accept | accepted/agreed/approved/agree/take/sign | [say] yes/ok/okay | thumbs up
  | [is] fine [by/with me]
)"""
_DECLINE = "(decline/reject/refuse/declined/rejected | turn down)"
_BREAK = "(break/breaking/end/cancel/terminate/drop | tear up | call off | is terminated/cancelled)"
_SAY = "(write/say/reply/signal/announce/broadcast/proclaim/question | pass on)"
_A_NOTE = "[a/this] [quick/short] message/note/msg/word/line"
_MESSAGE = "[saying | as follows | this : | the following] {message:message}"

_THIS_TURN = "[from/for me/us | from/on my side/end | [for] this/the turn/week/round | here]*"
_FINISHED = f"""(
    [i am | im | ive | i [have] | we are | were | thats me/us | [my] orders [are] | [my] turn [is]
      | mark me [as]]
    [all] (ready [to go | up | for the [next] turn] | done/finished [my turn])
  | ([my/these] orders [are] | [my] turn [is] | turns)
    complete/completed/submitted/final/over/in/ends
  | end/finish/submit [my/the/of] turn/orders | eot | [you can] run/process the/my turn
  | go ahead and run it
) {_THIS_TURN}"""
# Trailing off with a comma or dots, these only close a letter.
_SIGNING_OFF = f"""(
    [[i] think] (thats | that is | thatll be | those are)
    (it/all/everything/me | all folks | [all] my turn/lot/orders | the/your lot)
  | that concludes/completes my orders/turn | thatll do [it] | nothing else/more/further
  | no more/further/other orders/changes | [i am | im | we are | were] (all set | good to go)
  | ready when you are | over to you [ref/gm/mod] | lock it in | done and dusted
) {_THIS_TURN} {{signing_off:firmly}}"""
_FAREWELL = "([good] night | bye/goodnight | see you | good luck) [all/everyone]"
_DONE = f"({_FINISHED} | {_SIGNING_OFF})"
_SHOW = "(show/send [me/us] | resend) [the/my/our]"
_ABOUT = "(show [me/us] | describe | tell me/us about)"

REWORDED: dict[type[Order], list[str]] = {
    immediate.Tell: [
        "(tell/message/msg/dm/ask/inform/notify/warn/signal/remind/hail/@ | [send] "
        f"{_A_NOTE} to/for | {_SAY} to/for) {{whom:audience}} {_MESSAGE}",
        f"let {{whom:audience}} know {_MESSAGE}",
        f"send/drop/write {{whom:audience}} {_A_NOTE} {_MESSAGE}",
        "(to {whom:audience} | send {whom:audience} this) : {message:message}",
        "([public] broadcast/announcement | public message) : {message:message}",
    ],
    immediate.Ready: [
        f"{_DONE} [{_FINISHED} | [,] [go ahead and] run it] {{_:not_for_now}} [,/- {_FAREWELL}]"
    ],
    immediate.Unready: [
        "unready",
        "[i am | im | we are | were] not [quite] ready/done/finished [yet] [,/- {_:unnamed}]",
        """(dont | do not) (mark me [as] ready/done | run/end/close the/my turn) [yet]
            [,/- {_:unnamed}]""",
        "keep/leave my turn open {_:unnamed}",
    ],
    # One stray word must not undo a turn, end a leave or settle a battle, so these stay strict.
    immediate.Clear: ["clear/cancel/delete/drop [all] [of] [my/the] [saved] orders"],
    immediate.Back: [],
    immediate.Resign: [],
    immediate.Also: [],
    immediate.Proxy: [],
    immediate.Join: ["join"],
    # Words that ran on to the line's end could take an order with them, into print or into a note.
    **{kind: [] for kind in get_args(chronicle.ChronicleCommand)},
    enquiries.AskGazette: [
        f"{_SHOW} [latest/full/whole] gazette [[for/of/from] turn {{turn:number}}]",
        "gazette [[for/of/from] turn] {turn:number}",
    ],
    enquiries.AskStandings: [f"{_SHOW} standings", "(who is | whos) winning/ahead/leading"],
    enquiries.AskLosses: [f"{_SHOW} (losses | roll of the lost)"],
    enquiries.AskNotes: [f"{_SHOW} notes"],
    enquiries.AskRules: [
        f"{_SHOW} [house/campaign] rules [again]",
        "what are the/our house rules",
    ],
    enquiries.AskReport: [f"{_SHOW} [full/whole] report [in full] [again]"],
    enquiries.AskMap: [
        f"{_SHOW} [full/whole] [star] map [again]",
        "(where is/are | wheres) [the/my/our] enemy/enemies/rivals [fleet/fleets/ships] [now]",
    ],
    enquiries.AskDesigns: [f"{_SHOW} [ship] designs", "what can i/we build"],
    enquiries.AskStanding: [
        f"[{_SHOW}] standing orders {{_:whole_line}}",
        "(what are | list) [all] my/our/the [current] standing orders",
        "what/which standing orders (do i/we have | have i/we [got/set] | are set/running)",
    ],
    enquiries.AskFleet: [f"{_ABOUT} {{fleet:fleet}}", "fleet {fleet:fleet} {_:whole_line}"],
    enquiries.AskShip: [f"{_ABOUT} {{ship:own_ship}}", "ship {ship:own_ship} {_:whole_line}"],
    enquiries.AskSystem: [
        f"{_ABOUT} {{place:place}}",
        "system {place:place} {_:whole_line}",
        "how much room/space [is [there] | do i/we have | have i/we [got]] [left] at/in"
        " {place:place}",
        "(is there [any] room/space [left] | what is | whats) at/in {place:known_place}",
    ],
}

# The faction is never the verb's subject, since "BOR accepts the truce" is news and no order.
ALSO_WORDED: dict[type[Order], list[str]] = {
    immediate.Truce: [
        "< (offer/propose/make/request/seek/extend/send/suggest/want | ask for | put out"
        f" | (id/wed | would) like) {_TRUCE} | [with/to {{faction:tag}}] >",
        f"""< (offer/send {{faction:tag}}
            | see if/whether {{faction:tag}} (want/wants/fancy | will agree to)
            | ask {{faction:tag}} (for | if/whether they/theyd want/fancy/like)) [a] {_PEACE} >""",
        f"[a] {_PEACE} [with] {{faction:tag}}",
        f"< {_ACCEPT} | [,] {_TRUCE} | [with {{faction:tag}}] >",
        f"< {_ACCEPT} | ({_TRUCE} | {_OFFER}) > {{offered=1}}",
        f"< take {{faction:tag}} up on ({_TRUCE} | {_OFFER}) > {{offered=1}}",
        f"{{faction:tag}} :/- accept/offer/propose [a/the/their] {_PEACE}",
        "(accept | [say] yes to) {faction:tag} {offered=1}",
        "{faction:tag} :/- accept/yes {offered=1}",
        f"happy/glad to have {_TRUCE}",
    ],
    immediate.BreakTruce: [
        f"< ({_BREAK} | {_DECLINE}) | {_TRUCE} >",
        f"< {_DECLINE} | ({_TRUCE} | {_OFFER}) > {{offered=1}}",
        f"{_DECLINE} {{faction:tag}} {{offered=1}}",
    ],
    immediate.VoteEnd: ["[i] vote to end [the campaign/game]"],
    immediate.Away: ["[i am | im | be] (away | on leave/holiday) for {days:number} day/days"],
    immediate.Dice: [
        "(show/send/give [me/us] | what were) [all] [the/my] (dice [rolls] | rolls)"
        " [[for/of/from/in/on] turn {turn:number}]",
        "dice for/of/from/in/on turn {turn:number}",
    ],
    immediate.Fight: [
        "let the computer fight/command/handle [it | this/the [battle/one]] {how=auto}",
        "(you [can] fight/command/handle/play (it | this/the battle/one/fight) [for me/us]"
        " | fight/play (it | this/the battle/one) for me/us) {how=auto}",
        "[take] command [of] [it | this/the battle/one] [myself] {how=command}",
        "fight [it | this [battle/one]] myself {how=command}",
        "fight [it] on the table/tabletop {how=tabletop}",
    ],
}
