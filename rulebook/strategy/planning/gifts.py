"""RP sent to an ally (C25), or where there are bargains to any partner (C46)."""

from rulebook.orders.campaign import Give
from rulebook.orders.names import Refusal
from rulebook.strategy.events import Gift
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.wording import listed


def give(draft: Draft, order: Give) -> None:
    allies = draft.view.allies
    if draft.view.options.bargains:
        if order.ally not in draft.view.faction.partners:
            raise Refusal(
                f"RP can be given only to a partner, and you have no truce with {order.ally}"
            )
    elif order.ally not in allies:
        yours = f"yours is with {listed(allies)}" if allies else "you have none"
        raise Refusal(f"RP can be given only to an ally on your team, and {yours}")
    if order.rp < 1:
        raise Refusal("a gift must be 1 RP or more")
    draft.pay(order.rp, "that gift")
    gift = Gift(draft.tag, None, draft.tag, order.ally, order.rp)
    if gift in draft.events:
        draft.warnings.append(f"You give {order.ally} {order.rp} RP twice. Is one a repeat?")
    draft.events.append(gift)
