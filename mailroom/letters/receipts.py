"""The answer to a mail of orders: what was dropped, understood and wrong, and what will come."""

from admirals.advice.suggestions import Suggestion
from backbone.links import absolute_url
from campaign.services.orders import OrdersAnswer
from mailroom.letters import layout
from mailroom.letters.assaults import standing
from mailroom.letters.briefing import outlay
from mailroom.letters.layout import Block
from manual.references import references
from rulebook.assault.state import DeckView
from rulebook.battle.check import Forecast
from rulebook.orders.parser import order_lines, parse
from rulebook.orders.submission import for_the_turn
from rulebook.strategy.view import View
from tactical.services.orders import BattleOrdersAnswer


def campaign_receipt(view: View, sent: str, answer: OrdersAnswer) -> list[Block]:
    forecast = answer.forecast
    outlook = outlay(view, forecast)
    for fleet in forecast.fleets:
        if fleet.ends != fleet.hex:
            onward = f", bound for {view.place_name(fleet.route[-1])}" * (len(fleet.route) > 1)
            outlook.append(f"{fleet.name} jumps to {view.place_name(fleet.ends)}{onward}.")
    staying = [f"{f.name} at {view.place_name(f.hex)}" for f in forecast.fleets if f.ends == f.hex]
    outlook += [f"Staying: {', '.join(staying)}."] * bool(staying)
    return _receipt(sent, answer, outlook)


def assault_receipt(view: DeckView, sent: str, answer: BattleOrdersAnswer) -> list[Block]:
    return _receipt(sent, answer, standing(view, answer.deck or view.own))


def battle_receipt(sent: str, answer: BattleOrdersAnswer, begun: bool) -> list[Block]:
    cue = "READY" if begun else "FIGHT COMMAND or FIGHT AUTO"
    return _receipt(sent, answer, [_course(ship) for ship in answer.forecast], cue)


def hand_over_receipt(sent: str, answer: BattleOrdersAnswer) -> list[Block]:
    return _receipt(sent, answer, [], cue=None)


def _course(ship: Forecast) -> str:
    if ship.computer_steers:
        return f"{ship.ship} is steered by the computer."
    end = f"{ship.ship} ends at {ship.end[0]:.1f}, {ship.end[1]:.1f},"
    words = f"{end} on course {ship.facing} at speed {ship.speed}."
    if ship.drawn_to:
        words += f" Gravity then draws it to {ship.drawn_to[0]:.1f}, {ship.drawn_to[1]:.1f}."
    return words


def _receipt(
    sent: str,
    answer: OrdersAnswer | BattleOrdersAnswer,
    outlook: list[str],
    cue: str | None = "READY",
) -> list[Block]:
    """`cue` is the reply that is still wanted, if one is."""
    refused = {problem.line for problem in answer.problems if not problem.command}
    understood = [
        str(ln.order) for ln in for_the_turn(parse(answer.text)) if ln.number not in refused
    ]
    lines = dict(order_lines(answer.text))
    problems: list[str] = []
    rules: dict[str, str] = {}
    for problem in answer.problems:
        written = problem.command or lines.get(problem.line, "…")
        where = "" if problem.command or answer.text == sent else "in your saved orders, "
        problems.append(f"{where}{problem} (you wrote: {written})")
        rules |= references(problem.message, written)
    if cue is None:
        standing = "Nothing more is needed from you. To take the battle back, reply FIGHT COMMAND."
    elif answer.ready:
        standing = "You are ready."
    elif problems:
        kept = "The good lines are saved, but" if understood else "No order was understood, and"
        standing = (
            f"{kept} you are NOT ready until the bad lines are mended."
            " Send all of your orders again, since each mail replaces the last."
        )
    else:
        standing = f"You are not ready yet. Reply {cue} when you are."
    forecast = "Forecast, without the suggestion" if answer.suggestion else "Forecast"
    saved = [layout.heading("Your orders"), layout.verbatim(understood)] if understood else []
    return [
        *layout.section("Dropped, since this mail replaces your earlier orders", answer.dropped),
        *layout.section("Problems", problems),
        *(layout.link(f"{rule}, in the manual", absolute_url(url)) for rule, url in rules.items()),
        *layout.section("Answers", answer.notes),
        *(_suggested(answer.suggestion) if answer.suggestion else []),
        *saved,
        *layout.section(forecast, outlook),
        *layout.section("Warnings", answer.warnings),
        layout.heading("Where things stand"),
        layout.paragraph(standing),
    ]


def _suggested(suggestion: Suggestion) -> list[Block]:
    heading = layout.heading("Suggested orders")
    if not suggestion.added:
        return [heading, layout.paragraph("The admiral has nothing to add to your orders.")]
    words = "These are not saved. To add them to your own, copy them into a reply and edit them."
    block = ["ORDERS", "ALSO", *suggestion.added, "END"]
    return [heading, layout.paragraph(words), layout.verbatim(block)]
