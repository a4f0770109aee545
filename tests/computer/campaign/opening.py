"""The first turns of a war between six admirals, with the battles settled by lot."""

from functools import cache
from random import Random

from campaign.simulation import computer_founders
from computer.campaign.admiral import campaign_orders
from rulebook.dice import KeyedDice
from rulebook.strategy.founding import Founding, begin
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.turn import BattlesFought, OrdersClosed, step
from rulebook.strategy.view import views
from tests.rulebook.strategy.chaos import random_outcome

TURNS = 8


@cache
def opening_turns():
    """Every faction's view as each turn from the first opens, and the events that led to it."""
    random, dice = Random(0), KeyedDice.from_seed("opening")
    state, _ = begin(Founding(CampaignOptions(), tuple(computer_founders(6, ["human"]))), dice)
    turns = []
    for turn in range(TURNS):
        orders = {tag: campaign_orders(known) for tag, known in views(state).items()}
        state, events = step(state, OrdersClosed(orders), dice.fork(turn))
        while state.phase == "battles":
            outcomes = {battle.key: random_outcome(battle, random) for battle in state.battles}
            state, later = step(state, BattlesFought(outcomes), dice.fork(turn))
            events += later
        turns.append((views(state), events))
    return turns
