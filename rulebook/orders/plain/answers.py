"""Answers to an offer or a proposal, as people write them. None is taken without its number."""

import re

from rulebook.orders.bargains import AcceptOffer, DeclineOffer
from rulebook.orders.grammar import order_if_any
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.plain.questions import Question, hint
from rulebook.orders.proposals import VoteOnProposal
from rulebook.orders.syntax import Order

# A plain-text letter gives each of its buttons as a label and a command.
_BUTTON = re.compile(r"(?:I agree|I do not agree|(?:Accept|Decline) \w+['’]s offer [0-9]+): *(.*)")
_VOTE = re.compile(
    r"(?=.*(?:vote|proposal))(?:i )?(?:vote )?(yes|no|agree) (?:on|to|for|with)"
    r" (?:proposal )?#?([0-9]{1,6})[.!]?"
)
_OFFER = re.compile(
    r"(?:yes,? )?(?:i |we )?(?P<verb>accept|decline|reject) (?:the |that |(?P<whose>\w+)['’]s )?"
    r"offer(?: #?(?P<number>[0-9]{1,6}))?(?: from (?P<by>\w+))?[.!]?"
)


def answer_in(text: str, lexicon: Lexicon) -> Order | Question | None:
    if VoteOnProposal not in lexicon.kinds:
        return None
    words = " ".join(text.lower().split())
    if button := _BUTTON.fullmatch(text.strip()):
        order = order_if_any(button[1])
        return order if isinstance(order, AcceptOffer | DeclineOffer | VoteOnProposal) else None
    if vote := _VOTE.fullmatch(words):
        return VoteOnProposal("no" if vote[1] == "no" else "yes", int(vote[2]))
    if said := _OFFER.fullmatch(words):
        return _to_an_offer(said, lexicon)
    return None


def _to_an_offer(said: re.Match[str], lexicon: Lexicon) -> Order | Question | None:
    named, number = (said["whose"] or said["by"] or "").upper(), said["number"]
    if not number and any(named in ("", tag) for tag in lexicon.suitors):
        return None  # It answers an offer of a truce.
    kind = AcceptOffer if said["verb"] == "accept" else DeclineOffer
    meant = [
        kind(each, tag)
        for each, tag in lexicon.offers
        if named in ("", tag) and int(number or each) == each
    ]
    if number and len(meant) == 1:
        return meant[0]
    readings = tuple(map(str, meant))
    why = "nothing was done, since an offer is answered by its number and its maker"
    return Question("ambiguous", why + hint(readings), readings) if meant else None
