"""What must hold of any wording, in campaigns played at random."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rulebook.orders.campaign import Hold, Move
from rulebook.orders.parser import parse
from rulebook.orders.submission import SavedOrders, reopen, submit
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.planning.forecast import check
from rulebook.strategy.view import view
from tests.rulebook.orders.plain.wording import loosely
from tests.rulebook.strategy.chaos import random_orders, random_steps
from tests.rulebook.strategy.test_properties import with_secrets_changed

WORDS = """move send to from at the and then not maybe if ought look please thanks hold on I we
would like it them , . ! ? : ( ) - " 2 hi ready build tell next quickly wrote: Regards"""


@pytest.fixture(scope="module")
def positions():
    """Each faction that has a fleet, at each step of some campaigns."""
    states = [before for seed in range(4) for before, *_ in random_steps(seed)]
    return [(state, tag) for state in states for tag, own in state.factions.items() if own.fleets]


def by_hex(order, known):
    """With places as hexes, each ship once and a lone ship for its fleet, so that it compares."""
    hexes = {system.name: system.hex for system in known.systems}
    ids = {f.name: (f.ships[0].id,) for f in known.fleets if len(f.ships) == 1}
    changes = {}
    for field, value in msgspec.structs.asdict(order).items():
        if field == "place":
            changes[field] = hexes.get(value, value)
        elif isinstance(value, tuple) and field == "via":
            changes[field] = tuple(hexes.get(stop, stop) for stop in value)
        elif isinstance(value, tuple):
            changes[field] = tuple(dict.fromkeys(item.upper() for item in value))
        elif isinstance(order, Move | Hold) and value in ids:
            changes[field] = ids[value]
    return replace(order, **changes)


def one_by_one(orders):
    """Ships that hold in different hexes are read as an order for each hex."""
    return [
        each
        for order in orders
        for each in (
            [Hold((id,)) for id in order.fleet]
            if isinstance(order, Hold) and isinstance(order.fleet, tuple)
            else [order]
        )
    ]


def legal_orders(known, random):
    return [line.order for line in check(known, parse(random_orders(known, random))).accepted]


def mailed(known, text):
    def judge(parsed):
        return check(known, parsed).problems

    return submit(SavedOrders(), text, lexicon_of(known), judge, mailed=True)


def test_legal_orders_in_loose_words_come_back_the_same(positions):
    random, tried = Random(1), 0
    for state, tag in positions:
        known = view(state, tag)
        worded = {o: loosely(o, known, random) for o in legal_orders(known, random)}
        worded = {order: words for order, words in worded.items() if words}
        text = "\n\n".join(worded.values())
        submission = mailed(known, text)
        read = [by_hex(line.order, known) for line in submission.parsed.lines]
        assert one_by_one(read) == one_by_one(by_hex(order, known) for order in worded), text
        assert reopen(SavedOrders(submission.text), lexicon_of(known)).parsed == submission.parsed
        tried += len(worded)
    assert tried > 300


def test_no_line_that_names_a_fleet_and_a_place_is_dropped_from_a_ready_player(positions):
    random, outcomes = Random(2), set()
    for state, tag in positions * 2:
        known = view(state, tag)
        words = random.choices(WORDS.split(), k=random.randrange(6))
        for name in (random.choice(known.fleets).name, random.choice(known.systems).name):
            words.insert(random.randint(0, len(words)), random.choice([name, name.lower()]))
        line = " ".join(words)
        line = random.choice(["", "", "Builds:\n", "ORDERS\nEND\n", "hold all\n\n"]) + line
        submission = mailed(known, random.choice([f"{line}\nReady", f"Hi,\nReady\n\n{line}"]))
        is_asked = bool(submission.faults or submission.parsed.problems)
        orders = [each for each in submission.parsed.lines if str(each.order) != "HOLD ALL"]
        assert is_asked or orders or len(submission.commands) > 1, line
        outcomes.add(is_asked)
    assert outcomes == {True, False}


def test_reading_the_saved_text_again_gives_no_order_that_was_not_shown(positions):
    random, questions = Random(4), 0
    others = ["Do not:", "If they attack", "Actually no, don't", "Hi all", "", "Scrap:", "maybe"]
    for state, tag in positions[::2]:
        known = view(state, tag)
        lines = [loosely(order, known, random) or "" for order in legal_orders(known, random)]
        lines += random.sample(others, 3)
        random.shuffle(lines)
        sent = mailed(known, "\n".join(lines))
        again = reopen(SavedOrders(sent.text), lexicon_of(known)).parsed
        assert again.lines == sent.parsed.lines, lines
        assert [p.line for p in again.problems] == [p.line for p in sent.parsed.problems], sent.text
        questions += len(again.problems)
    assert questions > 20


def test_c4_nothing_hidden_changes_how_a_line_is_read(positions):
    random = Random(3)
    for state, tag in positions[::8]:
        known = view(state, tag)
        lines = [loosely(order, known, random) or "" for order in legal_orders(known, random)]
        for rival in (faction for faction in state.factions.values() if faction.tag != tag):
            names = [fleet.name for fleet in rival.fleets]
            names += [ship.name for ship in ships_of(rival.fleets)][:3]
            lines += [f"send {name} to {known.systems[0].name}" for name in names]
            lines += [f"scrap {name[:-1]}" for name in names]
        other = with_secrets_changed(state, tag, in_sight=state.factions[tag].sightings)
        first, second = (mailed(view(each, tag), "\n".join(lines)) for each in (state, other))
        assert first == second
