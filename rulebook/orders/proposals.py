"""Commands that put a change to the other players, and vote on one (C45). They act when sent."""

from typing import Literal

from rulebook.orders.syntax import Order
from rulebook.terms import Tag


class ProposeNewcomer(Order, frozen=True):
    """As an organiser who plays: seat a user or an address, in free space or FOR a computer."""

    syntax = (
        "PROPOSE NEWCOMER {who:name} [FOR {faction:tag}]"
        " [AS {name:name}] [TAG {tag:tag}] [NAVY {navy:navy}]"
    )
    who: str
    faction: Tag | None = None
    name: str | None = None
    tag: Tag | None = None
    navy: str | None = None


class ProposeLength(Order, frozen=True):
    """As an organiser who plays: shorten or lengthen the game."""

    syntax = "PROPOSE LAST TURN {turn:number}"
    turn: int


class ProposeHandicap(Order, frozen=True):
    """As an organiser who plays: give a faction RP, or in a resource-free campaign ships."""

    syntax = "PROPOSE HANDICAP {points:number} FOR {faction:tag}"
    points: int
    faction: Tag


class ProposeRollback(Order, frozen=True):
    """As an organiser who plays: open an earlier turn again."""

    syntax = "PROPOSE ROLLBACK TO TURN {turn:number}"
    turn: int


class Rejoin(Order, frozen=True):
    """Once you are out, ask to come back: in free space, or AS a computer's faction."""

    syntax = "REJOIN [AS {faction:tag}]"
    faction: Tag | None = None


class VoteOnProposal(Order, frozen=True):
    """Agree to a proposal, or stop it. NO on your own takes it back."""

    syntax = "VOTE {answer:YES|NO} ON PROPOSAL {number:number}"
    answer: Literal["yes", "no"]
    number: int


Change = ProposeNewcomer | ProposeLength | ProposeHandicap | ProposeRollback | Rejoin
ProposalCommand = Change | VoteOnProposal
