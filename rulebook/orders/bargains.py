"""Commands that make and answer offers (C46). They act when sent."""

import re
from typing import ClassVar

from rulebook.orders.syntax import Order
from rulebook.orders.terms import TERMS, WORD_END, Term, quoted
from rulebook.terms import Tag

MAPS, ALLIANCE, NOTHING = "MAPS", "ALLIANCE", "NOTHING"
RP = re.compile(r"([0-9]{1,6}) RP")
TRUCE = re.compile(r"([0-9]{1,6}) TURNS OF TRUCE")

_SHIP, _PLACE = TERMS["ship"], TERMS["place"]
_RP = rf"[0-9]{{1,6}}\s*(?a:RP){WORD_END}"
_TRUCE = rf"[0-9]{{1,6}}\s+(?a:TURNS?\s+(?:OF\s+)?TRUCE){WORD_END}"
_PEACE = rf"(?a:TRUCE|PEACE|CEASEFIRE|PACT|ARMISTICE){WORD_END}"  # which is no system's name


def _read_item(text: str) -> str:
    """In its canonical form, in which a system is always in quotes or a hex."""
    digits = re.sub(r"\D", "", text)
    if re.fullmatch(_RP, text, re.IGNORECASE):
        return f"{int(digits)} RP"
    if re.fullmatch(_TRUCE, text, re.IGNORECASE):
        return f"{int(digits)} TURNS OF TRUCE"
    if re.fullmatch(_SHIP.pattern, text):
        return str(_SHIP.read(text))
    if text.upper() in (MAPS, ALLIANCE, NOTHING):
        return text.upper()
    return text if re.fullmatch("[0-9]+", text) else quoted(_PLACE.read(text))


_ITEM = Term(
    "RP, a ship's id, a system, MAPS, ALLIANCE, NOTHING or a number of TURNS OF TRUCE",
    f"{_RP}|{_TRUCE}|(?!{_PEACE})(?:{_PLACE.pattern})",
    _read_item,
)


def place_in(item: str) -> str | None:
    """The system that an item names, if it names one."""
    return str(_PLACE.read(item)) if item.startswith('"') else item if item.isdigit() else None


class MakeOffer(Order, frozen=True):
    """Offer a gift or an exchange: 300 RP, ship ids, systems, MAPS, 5 TURNS OF TRUCE, ALLIANCE."""

    syntax = "OFFER {goods:item,} TO {faction:tag} [FOR {price:item,}]"
    terms: ClassVar[dict[str, Term]] = {"item": _ITEM}
    goods: tuple[str, ...]
    faction: Tag
    price: tuple[str, ...] = ()


class OfferTruce(Order, frozen=True):
    """Offer a truce that neither can break, and that then ends by itself."""

    syntax = "TRUCE WITH {faction:tag} FOR {turns:number} TURNS"
    faction: Tag
    turns: int


class OfferAlliance(Order, frozen=True):
    """Offer to be a team for the rest of the war."""

    syntax = "ALLY WITH {faction:tag}"
    faction: Tag


class ShareMaps(Order, frozen=True):
    """Show a partner all that you have seen, and all that you see while the truce lasts."""

    syntax = "SHARE MAPS WITH {faction:tag}"
    faction: Tag


class AcceptOffer(Order, frozen=True):
    """Strike a bargain. Everything in it changes hands at once."""

    syntax = "ACCEPT OFFER {number:number} FROM {faction:tag}"
    number: int
    faction: Tag


class DeclineOffer(Order, frozen=True):
    """Turn an offer down."""

    syntax = "DECLINE OFFER {number:number} FROM {faction:tag}"
    number: int
    faction: Tag


class WithdrawOffer(Order, frozen=True):
    """Take back an offer that has not been answered."""

    syntax = "WITHDRAW OFFER {number:number} TO {faction:tag}"
    number: int
    faction: Tag


Offering = MakeOffer | OfferTruce | OfferAlliance | ShareMaps
Answering = AcceptOffer | DeclineOffer | WithdrawOffer
BargainCommand = Offering | Answering
