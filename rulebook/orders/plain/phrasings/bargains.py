"""The wordings of offers and proposals. Answers to them are read in `plain.answers`."""

from typing import get_args

from rulebook.orders import bargains, immediate, proposals
from rulebook.orders.syntax import Order

_TURNS = "[the next] {turns:number} turn/turns"

REWORDED: dict[type[Order], list[str]] = {
    **{kind: [] for kind in get_args(bargains.BargainCommand | proposals.ProposalCommand)},
    bargains.MakeOffer: [
        "give/cede/offer {goods:present} to {faction:tag}",
        "offer {faction:tag} {goods:goods} [in exchange/return] for {price:goods}",
        "offer {goods:goods} to {faction:tag} [in exchange/return] for {price:goods}",
        "offer {goods:goods} [in exchange/return] for {price:goods} to {faction:tag}",
    ],
    bargains.OfferTruce: [
        f"[offer/propose] [a] truce with/to {{faction:tag}} for {_TURNS}",
        f"offer {{faction:tag}} a truce for {_TURNS}",
    ],
    bargains.OfferAlliance: [
        "offer/propose [an] alliance with/to {faction:tag}",
        "offer {faction:tag} an alliance",
        "ally with {faction:tag}",
    ],
    bargains.ShareMaps: ["share [my/our/the] maps with {faction:tag}"],
    immediate.SkipBattles: [
        "(skip | (dont | do not) ask me about) battles under/below {points:number} [points]"
    ],
}
