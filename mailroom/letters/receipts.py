"""The answer to a mail of orders: what was dropped, understood and wrong, and what will come."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from textwrap import shorten

from backbone.links import absolute_url
from campaign.services.orders import DRAFT_NOTE, OrdersAnswer
from computer.advice.suggestions import Suggestion
from mailroom.letters import layout
from mailroom.letters.assaults import standing
from mailroom.letters.briefing import suggestion_button
from mailroom.letters.layout import Block
from manual.references import references
from rulebook.assault.state import DeckView
from rulebook.battle.orders.check import Forecast
from rulebook.orders.enquiries import AskStanding
from rulebook.orders.lines import LINE_END
from rulebook.orders.parser import Problem
from rulebook.orders.submission import holds_up, is_of_enquiry
from rulebook.strategy.modes import mode_of
from rulebook.strategy.planning.forecast import Forecast as CampaignForecast
from rulebook.strategy.report import Section
from rulebook.strategy.view import View
from rulebook.strategy.wording import counted
from tactical.services.orders import BattleOrdersAnswer

_MAX_SKIPPED = 20  # lines that are quoted back
_LONGEST_QUOTED = 200
_MOST_BUTTONS = 12
_BY_VERB = ("refused", "malformed")


def sections(answers: Iterable[Section]) -> list[Block]:
    """The answers to enquiries."""
    return [
        block
        for section in answers
        for block in layout.section(section.title, [line.text for line in section.lines])
    ]


def campaign_receipt(view: View, answer: OrdersAnswer) -> list[Block]:
    details = sections(answer.details)
    if str(AskStanding()) in answer.understood and answer.in_force:
        stops = {each.cancel: ["ALSO", each.cancel] for each in answer.in_force[:_MOST_BUTTONS]}
        details.append(layout.shortcuts(stops))
    asks = details or not all(map(holds_up, answer.problems))
    if asks and not any(answer.origins) and _only_asks(answer):
        return [*_problems(answer), *details, *_where_things_stand(answer, "READY")]
    return [*details, *_receipt(answer, _outlook(view, answer.forecast))]


def _only_asks(answer: OrdersAnswer) -> bool:
    """If so the orders and their forecast are as the last receipt gave them."""
    return not (answer.notes or answer.suggestion or answer.dropped or answer.skipped)


def _outlook(view: View, forecast: CampaignForecast) -> list[str]:
    if mode_of(view.options).has_economy:
        lines = [f"You spend {forecast.spent} RP, and keep {forecast.treasury}."]
    else:
        lines = [
            f"{counted(Counter(landing.ships).elements())} will join {landing.fleet}"
            f" at {view.place_name(landing.hex)}."
            for landing in forecast.landings
        ]
    under_way = {fleet.name for fleet in view.fleets if fleet.route}
    for fleet in forecast.fleets:
        # Pickets that standing orders move are listed with those orders.
        if fleet.ends != fleet.hex and (fleet.line or not fleet.picket or fleet.name in under_way):
            onward = f", bound for {view.place_name(fleet.route[-1])}" if fleet.route[1:] else ""
            lines.append(f"{fleet.name} jumps to {view.place_name(fleet.ends)}{onward}.")
    staying = [
        f"{fleet.name} at {view.place_name(fleet.hex)}"
        for fleet in forecast.fleets
        if fleet.ends == fleet.hex and not fleet.picket
    ]
    return [*lines, f"Staying: {', '.join(staying)}."] if staying else lines


def assault_receipt(view: DeckView, answer: BattleOrdersAnswer) -> list[Block]:
    return _receipt(answer, standing(view, answer.deck or view.own))


def battle_receipt(answer: BattleOrdersAnswer, begun: bool) -> list[Block]:
    cue = "READY" if begun else "FIGHT COMMAND or FIGHT AUTO"
    return _receipt(answer, [_course(ship) for ship in answer.forecast], cue)


def hand_over_receipt(answer: BattleOrdersAnswer) -> list[Block]:
    return _receipt(answer, [], cue=None)


def last_receipt(answer: OrdersAnswer) -> list[Block]:
    """For a mail that ended the campaign, or the writer's part in it."""
    refused = [f"{p.message} (you wrote: {p.command})" for p in answer.problems if p.command]
    return [
        *layout.section("Answers", answer.notes),
        *layout.section("Problems", refused),
        *skipped(answer.skipped),
    ]


def skipped(lines: list[str]) -> list[Block]:
    shown = [shorten(line, _LONGEST_QUOTED, placeholder="…") for line in lines[:_MAX_SKIPPED]]
    if len(lines) > _MAX_SKIPPED:
        shown.append(f"… and {len(lines) - _MAX_SKIPPED} more lines")
    return layout.section("Skipped, and not read as orders", shown)


def _course(ship: Forecast) -> str:
    if ship.computer_steers:
        return f"{ship.ship} is steered by the computer."
    end = f"{ship.ship} ends at {ship.end[0]:.1f}, {ship.end[1]:.1f},"
    words = f"{end} on course {ship.facing} at speed {ship.speed}."
    if ship.drawn_to:
        words += f" Gravity then draws it to {ship.drawn_to[0]:.1f}, {ship.drawn_to[1]:.1f}."
    return words


def _receipt(
    answer: OrdersAnswer | BattleOrdersAnswer, outlook: list[str], cue: str | None = "READY"
) -> list[Block]:
    """`cue` is the reply that is still wanted, if one is."""
    understood = [line for line in answer.understood if line != "READY" or answer.ready]
    replaced = all(answer.origins) and "ALSO" not in map(str.upper, answer.commands)
    why = "this mail replaces your earlier orders" if replaced else "they had problems"
    forecast = "Forecast, without the suggestion" if answer.suggestion else "Forecast"
    return [
        *layout.section(f"Dropped, since {why}", answer.dropped),
        *(_putting_back(answer) if replaced else []),
        *_problems(answer),
        *layout.section("Answers", answer.notes),
        *(_suggested(answer.suggestion) if answer.suggestion else []),
        *_unread(answer.problems),
        *([layout.heading("Your orders"), layout.verbatim(understood)] if understood else []),
        *(_chores(answer) if isinstance(answer, OrdersAnswer) else []),
        *skipped(answer.skipped),
        *layout.section(forecast, outlook),
        *layout.section("Warnings", answer.warnings),
        *_where_things_stand(answer, cue),
    ]


def _putting_back(answer: OrdersAnswer | BattleOrdersAnswer) -> list[Block]:
    """For one who meant to add. The new orders come last, and so stand where the two differ."""
    both = [*answer.dropped, *answer.text.splitlines(), *(["READY"] if answer.ready else [])]
    if not answer.dropped or not layout.fits_a_link(both):
        return []
    return [layout.shortcuts({"Keep those too": both})]


def _chores(answer: OrdersAnswer) -> list[Block]:
    # As a list, so that they are not copied into a reply and given twice.
    return layout.section("Your standing orders add", answer.standing)


def _where_things_stand(answer: OrdersAnswer | BattleOrdersAnswer, cue: str | None) -> list[Block]:
    understood = any(line != "READY" or answer.ready for line in answer.understood)
    blocks = [
        layout.heading("Where things stand"),
        layout.paragraph(_standing(answer, understood, cue)),
    ]
    if cue != "READY":
        return blocks
    choices = _readings(answer)
    if not answer.ready and DRAFT_NOTE not in answer.warnings:
        is_clean = not any(map(holds_up, answer.problems))
        choices |= {"Ready": [cue]} if is_clean else {"Ready without the bad lines": ["ALSO", cue]}
    return [*blocks, layout.shortcuts(choices)] if choices else blocks


def _readings(answer: OrdersAnswer | BattleOrdersAnswer) -> dict[str, list[str]]:
    """With one line in question, each reading of it is a whole answer, with any READY sent."""
    if len(answer.problems) != 1:
        return {}
    [problem] = answer.problems
    ready = ["READY"] if "READY" in answer.understood else []
    return {
        f"I meant {each}": [each] if is_of_enquiry(problem) else ["ALSO", each, *ready]
        for each in problem.readings
    }


def _problems(answer: OrdersAnswer | BattleOrdersAnswer) -> list[Block]:
    lines = LINE_END.split(answer.text)
    problems: list[str] = []
    rules: dict[str, str] = {}
    for problem in answer.problems:
        if problem.code == "unread" and problem.command:
            continue
        written = problem.command or lines[problem.line - 1].strip()
        is_new = problem.command or answer.origins[problem.line - 1]
        where = "" if is_new else "in your saved orders, "
        # One line of a mail may hold several orders, and the writer counts the mail's lines.
        line = problem.line if problem.command else answer.origins[problem.line - 1] or problem.line
        problems.append(
            f"{where}line {line}: {problem.message} (you wrote: {problem.written or written})"
        )
        # The first word of a line in question need not be an order's verb.
        rules |= references(problem.message, written if problem.code in _BY_VERB else "")
    links = [
        layout.link(f"{rule}, in the manual", absolute_url(url)) for rule, url in rules.items()
    ]
    return [*layout.section("Problems", problems), *links]


def _unread(problems: list[Problem]) -> list[Block]:
    """The orders that lay where they could not be read, under the reason."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for problem in problems:
        if problem.code == "unread" and problem.command:
            by_reason[problem.message[0].upper() + problem.message[1:]].append(problem.command)
    return [block for why, lines in by_reason.items() for block in layout.section(why, lines)]


def _standing(answer: OrdersAnswer | BattleOrdersAnswer, understood: bool, cue: str | None) -> str:
    if cue is None:
        return "Nothing more is needed from you. To take the battle back, reply FIGHT COMMAND."
    if answer.ready:
        return "You are ready."
    if DRAFT_NOTE in answer.warnings and not answer.problems:
        return "Your draft is saved. Reply READY to the report that opens the turn."
    if not any(map(holds_up, answer.problems)):
        return f"You are not ready yet. Reply {cue} when you are."
    kept = "The good lines are saved, but" if understood else "No order was understood, and"
    return (
        f"{kept} you are NOT ready until the bad lines are mended. Reply with ALSO on the first"
        f" line, then the corrected lines if you still want them, and then {cue}. That drops the"
        " bad lines and keeps the rest."
    )


def _suggested(suggestion: Suggestion) -> list[Block]:
    heading = layout.heading("Suggested orders")
    if not suggestion.added:
        return [heading, layout.paragraph("The admiral has nothing to add to your orders.")]
    words = "These are not saved. To add them to your own, copy them into a reply and edit them."
    block = ["ORDERS", "ALSO", *suggestion.added, "END"]
    button = layout.shortcuts(suggestion_button([*block[1:-1], "READY"]))
    return [heading, layout.paragraph(words), layout.verbatim(block), button]
