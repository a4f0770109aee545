"""Wording orders loosely, at random, as a player with this view might."""

from rulebook.orders import campaign
from rulebook.orders.terms import ALL
from rulebook.strategy.fleets import ships_of

COUNTS = {1: ["a", "one", "1"], 2: ["two", "2", "2x"], 5: ["five", "5"]}
BEFORE = ["", "", "Please ", "OK, ", "I'd like to ", "Then "]
AFTER = ["", "", ".", " please", ", thanks!", " this turn"]


def namers(view, pick):
    """Functions that name a thing, a place and some ships, each time in any way that will do."""
    names = {ship.id: ship.name for ship in ships_of(view.fleets)}

    def cased(name):
        return pick([name, name.lower()])

    def place(typed):
        name = view.system_at[typed].name if typed in view.system_at else None
        return pick([cased(name), f"{name} ({typed})", f"hex {typed}"]) if name else typed

    def ship(id):
        is_unique = list(names.values()).count(names[id]) == 1
        is_unique &= not any(
            f.name.startswith(f"{names[id]} ") and f.ships[1:] for f in view.fleets
        )
        return pick([id, id.lower().replace("-", " "), names[id] if is_unique else id])

    def ships(named):
        if named == ALL:
            return pick(["everything", "all ships", "all my fleets"])
        if isinstance(named, str):
            return pick(["", "the ", "my "]) + cased(named)
        return pick([" and ", ", ", " & "]).join(map(ship, named))

    return cased, place, ships


def loosely(order, view, random):
    """The order in other words, or None if it is of a kind that has none here."""
    pick = random.choice
    cased, place, ships = namers(view, pick)
    match order:
        case campaign.Move(via=()):
            forms = ["move {} to {}", "send {} over to {}", "have {} go to {}", "take {} to {}"]
            words = pick(forms).format(ships(order.ships), place(order.place))
        case campaign.Move(via=(stop,)):
            forms = ["move {0} to {1} and then {2}", "send {0} to {2} via {1}"]
            words = pick(forms).format(ships(order.ships), place(stop), place(order.place))
        case campaign.Hold():
            words = pick(["hold {}", "keep {} where it is", "have {} stay"]).format(
                ships(order.fleet)
            )
        case campaign.Build():
            design = cased(order.design) + ("s" if order.count > 1 else "")
            words = f"{pick(['build', 'buy'])} {pick(COUNTS[order.count])} {design}"
            words += f" {pick(['at', 'in'])} {place(order.place)}"
            words += f" into {order.fleet}" if order.fleet else ""
            words += " with none" if order.fighters else ""
        case campaign.BuildYard():
            words = f"build a {pick(['yard', 'new shipyard'])} at {place(order.place)}"
        case campaign.Scrap() | campaign.Rearm():
            words = f"{order.verb().lower()} {ships(order.ships)}"
        case campaign.Transfer():
            words = f"{pick(['transfer', 'assign'])} {ships(order.ships)} to {order.fleet}"
        case campaign.NameFleet():
            words = f"rename {cased(order.fleet)} {pick(['to', 'as'])} {order.new_name}"
        case campaign.SetTactics():
            words = f"set {ships(order.fleet)} to {order.stance}, retreat to {place(order.place)}"
        case _:
            return None
    return pick(BEFORE) + words + pick(AFTER)
