"""The body of a letter about a deck assault: what happened, the deck as text, and the goals."""

from mailroom.letters import layout
from mailroom.letters.layout import Block
from rulebook.assault.chart import KEY, text_plan
from rulebook.assault.deck import RAMP, Square, armour_at
from rulebook.assault.events import log_lines
from rulebook.assault.orders import goal_order
from rulebook.assault.state import LAST_TURN, Command, DeckView, foe
from rulebook.battle.model.events import counted
from rulebook.battle.model.state import DeckFightSeen

_MAX_LOG_LINES = 120
_UNTIL_CONTACT = "# CONSULT CONTACT   # to be asked again once the enemy is met"


def deck_letter(turns: list[DeckFightSeen], waiting: str, url: str) -> list[Block]:
    """`turns` are those since the side was last asked."""
    fight = turns[-1]
    view = fight.view
    log = [
        f"Turn {turn.view.turn}: {line}"
        for turn in turns
        if turn.number == fight.number
        for line in log_lines(turn.events)
    ]
    earlier = len(log) - _MAX_LOG_LINES
    log = [f"({earlier} earlier lines are on the site.)"] * (earlier > 0) + log[-_MAX_LOG_LINES:]
    blocks = [
        layout.paragraph(_opening(fight) + f" {waiting}" * (not view.result)),
        layout.heading("The deck"),
        layout.diagram([*text_plan(view, view.role), "", *KEY]),
        *layout.section("What happened", log),
        *layout.section("Your groups", standing(view, view.own)),
        *layout.section("The enemy", _enemy(view)),
        layout.link("The deck on the site", url),
    ]
    if view.result:
        return blocks
    advice = (
        "Or copy these lines to the top of your reply, and change them. A square is its row and its"
        " column, such as C12. HELP GOAL and HELP BREACH say more."
    )
    template = layout.verbatim(["ORDERS", *_template(view), "READY", "END"])
    choices = [layout.heading("Your orders"), layout.buttons(_choices(view))]
    return [*blocks, *choices, layout.paragraph(advice), template]


def _choices(view: DeckView) -> dict[str, list[str]]:
    if view.turn:
        goals = {"Ready": ["READY"], "Keep these goals to the end": ["CONSULT NOBODY", "READY"]}
    else:
        plan = [line for line in _template(view) if not line.startswith("#")]
        goals = {"Use this plan": [*plan, "READY"]}
    return goals | {"Leave it to the computer": ["CONSULT COMPUTER", "READY"]}


def _opening(fight: DeckFightSeen) -> str:
    view, ship = fight.view, fight.ship or "the ship"
    dead = " and ".join(f"{view.dead[r]} of the {r}s' {view.strength[r]}" for r in view.strength)
    tally = f" The dead are {dead} squads." * any(view.dead.values())
    if view.result:
        verdict = "You won" if view.result.winner == view.role else "You lost"
        return f"{verdict} on turn {view.turn}. {fight.events[-1].words()}.{tally}"
    task = {
        "attacker": f"You are boarding {ship}. Hold its bridge for two turns",
        "defender": f"You defend {ship}. Keep its bridge for {LAST_TURN} turns",
    }[view.role]
    return f"{task}, or kill half of the enemy.{tally}"


def standing(view: DeckView, command: Command) -> list[str]:
    """Each party and each living group, with its orders."""
    lines = []
    for party in command.parties:
        left = command.armour.get(str(party.at), armour_at(party.at))
        charge = min(party.charge, party.explosives)
        cutting = f"{left} armour points, and {charge} of its {party.explosives} explosives a roll"
        lines.append(f"Party {party.number} at {party.at}: {cutting if left else 'through'}.")
    for group in command.groups:
        if squads := view.squads_of(view.role, group.number):
            places = [f"{s.at}{' (disrupted)' * s.disrupted}" for s in squads if s.at]
            party_of = f" with party {group.party}" * bool(group.party)
            places += [f"{len(squads) - len(places)} outside{party_of}"] * (
                len(places) < len(squads)
            )
            lines.append(
                f"{goal_order(group)}: {counted(len(squads), 'squad')}; {', '.join(places)}."
            )
    return lines


def _enemy(view: DeckView) -> list[str]:
    lines = [
        f"Squad {squad.id} at {squad.at}{', disrupted' * squad.disrupted}."
        for squad in view.squads_of(foe(view.role))
    ]
    for breach in view.breaches if view.role == "defender" else ():
        state = "open" if breach.open else "being cut"
        lines.append(f"Breach {breach.party} is {state} at {breach.at}.")
    return lines


def _template(view: DeckView) -> list[str]:
    if view.turn:
        living = [g for g in view.own.groups if view.squads_of(view.role, g.number)]
        handing_on = [_UNTIL_CONTACT, "# CONSULT NOBODY   # to let these goals fight the rest"]
        return [*(f"# {goal_order(group)}" for group in living), *handing_on]
    if view.role == "attacker":
        ramp, deck = min(view.deck.squares(RAMP)), view.deck
        wanted = (Square(ramp.x + 3, 0), Square(ramp.x + 3, len(deck.rows) - 1))
        places = [min(deck.landings, key=square.steps_to) for square in wanted]
        lines = [f"BREACH {n} AT {at} EXPLOSIVES 30" for n, at in enumerate(places, 1)]
        lines = [*lines[: len(view.own.groups)], "GOAL ALL BRIDGE CATWALK WALLS"]
    else:
        lines = ["GOAL ALL BRIDGE CATWALK WALLS", "# GOAL 1 BREACH   # meet them where they cut in"]
    return [
        *lines,
        "# These goals will fight the whole action, unless you add one of:",
        "# CONSULT ME   # to be asked every turn",
        _UNTIL_CONTACT,
        "# CONSULT COMPUTER   # to have it give the goals",
    ]
