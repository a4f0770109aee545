"""What building a ship would do to the designs that await approval (C22)."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from rulebook.orders.names import fold
from rulebook.ships.design import Design
from rulebook.ships.regulations import breaches_added
from rulebook.strategy.view import View
from rulebook.strategy.wording import listed


def ruled_out_by(view: View, built: Collection[str]) -> list[str]:
    """The waiting designs that could no longer be approved, once these designs were built."""
    faction = view.faction
    if not faction.waiting:
        return []
    stock = [d for name in faction.regulated if name in built and (d := view.designs.get(name))]
    settled = {d.name: d for d in (*faction.settled, *stock)}
    frozen = set(map(fold, built))

    def is_ruled_out(design: Design) -> bool:
        others = [other for other in faction.waiting if other is not design]
        navy = [*settled.values(), *others]
        return fold(design.name) in frozen or bool(breaches_added(navy, [design]))

    return [design.name for design in faction.waiting if is_ruled_out(design)]


def sparing_waiting(view: View) -> View:
    """The view for whatever picks ships on a player's behalf: it offers none that rules one out."""
    if not view.faction.waiting:
        return view
    harmless: list[str] = []
    for name in view.faction.catalogue:
        if not ruled_out_by(view, [*harmless, name]):
            harmless.append(name)
    # A faction needs some warship to hold its home with, more than it needs any one design.
    if not any(
        view.designs[name].role == "warship" and view.designs[name].ftl for name in harmless
    ):
        return view
    return replace(view, faction=replace(view.faction, catalogue=tuple(harmless)))


def waiting_warnings(view: View, built: Collection[str]) -> Iterator[str]:
    for name in ruled_out_by(view, built):
        causes = [each for each in built if name in ruled_out_by(view, [each])] or built
        yield (
            f"Building {listed(causes)} rules out your design {name}, which awaits approval."
            " Unless it is approved before the turn runs, it will be set aside (C22)."
        )
