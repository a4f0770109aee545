"""The part of a report that asks for orders, and what is needed to choose a first fleet."""

from mailroom.letters import layout
from mailroom.letters.layout import Block
from rulebook.orders.campaign import StartAt
from rulebook.orders.immediate import Also, Ready
from rulebook.ships.classes import class_of
from rulebook.ships.limits import in_task_force
from rulebook.strategy.modes import mode_of
from rulebook.strategy.report.details import cap_lines, design_line, rivals_line
from rulebook.strategy.resource_free.first_fleet import starts
from rulebook.strategy.view import View
from rulebook.strategy.wording import listed

_DESIGNING = [
    "Attach design files (.toml or .json, ours or the Ship Builder's) to a reply. They take the"
    " place of stock designs, and the receipt shows the sheet or lists what to mend.",
    "You have your navy's doctrine until you declare another: reply HELP DOCTRINE."
    " An alien race always keeps its own.",
    "Design before you build. A design that you have built is frozen, and keeps its class.",
]
_LEARNING = 2  # the last turn whose report explains how to reply
_HOW_TO_REPLY = (
    "Write your orders at the top of your reply in plain words, as in “build two {ships}”, and end"
    " with “ready”. To have the chores done for you each turn, reply STANDING."
)


def first_briefing(view: View) -> list[Block]:
    mode = mode_of(view.options)
    designs = [design_line(view, design) for design in mode.designs_on_offer(view)]
    return [
        *layout.section(mode.words.catalogue, designs),
        *layout.section("Fleet caps", cap_lines(view)),
        *layout.section("Your own designs", _DESIGNING if view.options.designs == "player" else []),
        *layout.section("Rivals", [rivals_line(view)]),
    ]


def order_template(view: View, suggested: list[str], *, has_saved: bool) -> list[Block]:
    """A heading, and then only what needs a decision. As it stands it is a legal set of orders."""
    blocks = [layout.heading(f"Your orders for turn {view.turn}")]
    if view.turn <= _LEARNING:
        blocks.append(layout.paragraph(_HOW_TO_REPLY.format(ships=_example_ships(view))))
    ready = [str(Ready())]
    if not suggested:
        advice = layout.paragraph("Reply with any orders, and READY.")
        return [*blocks, advice, layout.shortcuts({"Ready": ready})]
    lines = [*([str(Also())] if has_saved else []), *_start(view), *suggested, *ready]
    as_it_is = "Ready without them"
    return [
        *blocks,
        layout.paragraph("Reply with your own and READY, or use these:"),
        layout.verbatim(["ORDERS", *_choice_of_starts(view), *lines, "END"]),
        layout.shortcuts({**suggestion_button(lines), as_it_is: ready}),
    ]


def suggestion_button(lines: list[str]) -> dict[str, list[str]]:
    """Lines that are too many for a link are left to be copied."""
    return {"Use these": lines} if layout.fits_a_link(lines) else {}


def _example_ships(view: View) -> str:
    """Words that mean one design of its navy, whichever classes that has."""
    designs = [view.designs[name] for name in view.faction.catalogue]
    if sum(class_of(design) == "FF" for design in designs) == 1:
        return "frigates"
    return next(design for design in designs if in_task_force(design)).name


def _start(view: View) -> list[str]:
    return (
        [str(StartAt(view.place_name(view.faction.home)))]
        if view.turn == 0 and starts(view)
        else []
    )


def _choice_of_starts(view: View) -> list[str]:
    if not _start(view):
        return []
    choices = listed(map(view.place_name, starts(view)))
    return layout.comment(f"You may start at {choices}. The BUILD lines need not change.")
