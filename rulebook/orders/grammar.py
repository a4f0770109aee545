"""Every kind of order, and reading one line as one of them."""

import inspect
import re
from functools import cache
from typing import get_args

from rulebook.orders.assault import AssaultOrder, CutIn, GoalOrder
from rulebook.orders.battle import Auto, BattleOrder
from rulebook.orders.campaign import CampaignOrder
from rulebook.orders.immediate import BattleCommand, CampaignCommand, CommonCommand, Immediate
from rulebook.orders.names import Refusal, did_you_mean, excerpt
from rulebook.orders.syntax import Mismatch, Order, furthest, match
from rulebook.orders.terms import QUOTED, QUOTES

Kinds = tuple[type[Order], ...]

EVERY_ORDER: Kinds = get_args(CampaignOrder | BattleOrder | Immediate)
IN_CAMPAIGNS: Kinds = get_args(CampaignOrder | CommonCommand | CampaignCommand)
IN_ASSAULTS: Kinds = get_args(AssaultOrder | Auto | CommonCommand | BattleCommand)
IN_BATTLES: Kinds = tuple(
    kind
    for kind in get_args(BattleOrder | CommonCommand | BattleCommand)
    if not issubclass(kind, CutIn | GoalOrder)
)


@cache
def forms(kinds: Kinds = EVERY_ORDER) -> dict[str, list[type[Order]]]:
    """These kinds of order, by their verbs."""
    by_verb: dict[str, list[type[Order]]] = {}
    for order_type in kinds:
        by_verb.setdefault(order_type.verb(), []).append(order_type)
    return by_verb


def verb_of(line: str) -> str:
    """Its first word, as typed."""
    return re.split(rf"[\s#{QUOTES}]", line, maxsplit=1)[0]


@cache
def _keywords() -> dict[str, set[str]]:
    return {
        verb: {word for form in kinds for word in re.findall("[A-Z]+", form.syntax)} - {verb}
        for verb, kinds in forms().items()
    }


def keywords_of(verb: str) -> set[str]:
    """The other keywords of the orders that have this verb."""
    return _keywords().get(verb.upper(), set())


def parse_order(line: str, kinds: Kinds = EVERY_ORDER) -> Order:
    """Any order is read, but hints come only from `kinds`, the orders of the writer's game."""
    verb = verb_of(line)
    candidates = forms().get(verb.upper())
    if not candidates or not verb.isascii():
        raise _no_such_order(verb or line, kinds)
    misses = {}
    for order_type in candidates:
        try:
            return match(order_type, line)
        except Mismatch as miss:
            misses[order_type] = miss
    if verb.upper() not in forms(kinds):
        raise Refusal(f'"{verb}" is not an order here')
    best = furthest(list(misses.values()))
    usages = [form.usage() for form, miss in misses.items() if miss.position == best.position]
    raise Refusal(f"{_explain(line, best)}. Write {' or '.join(usages)}")


def order_if_any(line: str) -> Order | None:
    """As `parse_order`, but quick to fail, since it explains nothing."""
    verb = verb_of(line)
    for order_type in forms().get(verb.upper(), ()) if verb.isascii() else ():
        try:
            return match(order_type, line)
        except Mismatch:
            continue
        except Refusal:
            break
    return None


def stops_short(line: str) -> bool:
    """Whether the line is the beginning of an order, and not yet the whole of one."""
    reached = 0
    for order_type in forms().get(verb_of(line).upper(), ()):
        try:
            match(order_type, line)
        except Mismatch as miss:
            reached = max(reached, miss.position)
        except Refusal:
            return False
        else:
            return False
    return reached == len(line)


def help_on(verb: str | None, kinds: object) -> list[str]:
    """The usage of each order of these kinds, or of any that has this verb, and what it does."""
    if verb and verb not in forms():
        raise _no_such_order(verb, get_args(kinds))
    chosen = forms()[verb] if verb else get_args(kinds)
    return [f"{form.usage()}: {' '.join((inspect.getdoc(form) or '').split())}" for form in chosen]


def _no_such_order(typed: str, kinds: Kinds) -> Refusal:
    shown = excerpt(re.sub(f"[{QUOTES}]", "", typed))
    return Refusal(f'"{shown}" is not an order{did_you_mean(typed, forms(kinds), quote="")}')


def _explain(line: str, miss: Mismatch) -> str:
    read, rest = line[: miss.position].strip(), line[miss.position :].strip()
    expected = " or ".join(miss.expected)
    last = excerpt(re.findall(rf"{QUOTED}|[^\s{QUOTES}]+", read)[-1])
    if not rest or rest.startswith("#"):
        return f"the order stops short: {expected} should follow {last}"
    if sum(map(line.count, QUOTES)) % 2:
        return "a name's closing quote is missing"
    if any(re.fullmatch("[0-9]{7,}[x×,]?", word) for word in (read.split()[-1], rest.split()[0])):
        return "a number may have at most 6 digits"
    # Two bare words and a keyword still to come suggest a name that lacks its quotes.
    unquoted = rest[0].isalpha() and re.search(r" [^\W\d_]+$", read) and _wants_keyword(miss)
    hint = " (a name of several words needs quotes)" if unquoted else ""
    if not hint and _ends_in_a_long_name(read, rest):
        hint = " (a name of several words must be in quotes)"
    return f"expected {expected} after {last}, not {excerpt(rest)}{hint}"


def _ends_in_a_long_name(read: str, rest: str) -> bool:
    """As in RESIGN Winter War, which would be an order if its last words were quoted."""
    head, _, word = read.rpartition(" ")
    return rest[0].isalnum() and order_if_any(f'{head} "{word} {rest}"') is not None


def _wants_keyword(miss: Mismatch) -> bool:
    return any(expected.isupper() for expected in miss.expected)
