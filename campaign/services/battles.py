"""Handing a turn's battles to `tactical`, and collecting their outcomes."""

from campaign.models import Campaign, Clash, Faction
from rulebook.battle.engagement import Outcome
from rulebook.strategy.keys import battle_key
from rulebook.strategy.state import State
from tactical.services.opening import open_battle
from tactical.terms import Terms


def open_battles(campaign: Campaign, factions: list[Faction], state: State) -> None:
    seats = {faction.tag: faction.seat for faction in factions}
    for pending in state.battles:
        battle = open_battle(
            {"space": pending.engagement},
            key=battle_key(campaign.key, pending.key),
            seats={force.tag: seats[force.tag] for force in pending.engagement.forces},
            terms=Terms(mode="auto"),
            title=f"Battle of {state.systems[pending.hex].name}",
            origin=(campaign.name, campaign.get_absolute_url()),
        )
        Clash.objects.create(campaign=campaign, key=pending.key, turn=state.turn, battle=battle)


def outcomes(campaign: Campaign) -> dict[str, Outcome | None]:
    """Of this turn's battles, by key; None for one that is still being fought."""
    return dict(campaign.clashes.filter(turn=campaign.turn).values_list("key", "battle__outcome"))
