"""Where in the manual to send someone whose order was refused."""

import re

from manual.book import RULE_ID, book

# In brackets, as refusals cite them, since P2 on its own is a turn to port.
CITATION = re.compile(rf"(?:(?<=\()|(?<=\d, ))({RULE_ID})(?=\)|, {RULE_ID})")

# The rule behind each order, or else the page that explains it.
_ORDERS = {
    "C8": "MOVE HOLD",
    "C13": "BUILD",
    "C14": "SCRAP",
    "C20": "REARM",
    "C21": "PRIZE",
    "C24": "DOCTRINE",
    "C25": "TRUCE BREAK GIVE",
    "C26": "FIGHT PROXY",
    "C27": "DEFEND",
    "C29": "FLEE",
    "C32": "START",
    "C33": "REINFORCE",
    "B9": "PLOT",
    "B22": "FIRE CEASE",
    "B38": "REPAIR",
    "B43": "GUARD",
    "B44": "RESERVE",
    "B46": "SALVO",
    "B57": "LAUNCH",
    "B58": "RECALL",
    "B61": "ATTACK FLY",
    "B65": "ESCORT",
    "X2": "JUMP",
    "X12": "RAM",
    "X13": "BOARD",
    "X18": "STRIKE QUARTER",
    "X26": "RETURN",
    "X29": "DOCK UNDOCK",
    "X31": "SCAN",
    "A14": "TUNE",
    "A21": "POWER",
    "A33": "GROW",
    "P7": "ORBIT",
    "P8": "LAND LIFT",
    "P10": "AEROBRAKE",
    "K10": "GOAL CONSULT",
    "advice": "ODDS SUGGEST",
    "battles": "PURSUE FORM AUTO USE OFFER",
    "terrain": "SLINGSHOT ASTEROID SWING",
    "rules/advanced": "DEPLOY",
    "rules/splaarg": "STEER SHUTDOWN",
}
_BARGAINING = re.compile(r"OFFER .* TO |\w+ OFFER |SHARE |ALLY ", re.IGNORECASE)
TOPICS = {verb: topic for topic, verbs in _ORDERS.items() for verb in verbs.split()}


def address_of(wanted: str) -> str:
    """Of a rule by its id, or of an order by its verb. Anything else gets the list of orders."""
    topic = TOPICS.get(wanted.upper(), wanted.upper())
    pages = book().pages
    return book().rules.get(topic) or pages.get(topic, pages["orders"]).url


def references(message: str, order: str) -> dict[str, str]:
    """Addresses by label: the rules that a refusal cites, or else the one behind its order."""
    if cited := [id for id in CITATION.findall(message) if id in book().rules]:
        return {f"Rule {id}": address_of(id) for id in cited}
    verb = (order.upper().split() or [""])[0]
    if _BARGAINING.match(order):  # In a battle, OFFER is another order.
        return {"Bargains": book().pages["bargains"].url}
    return {verb if verb in TOPICS else "Writing orders": address_of(verb)}
