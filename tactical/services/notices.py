"""Telling a battle's players that it has moved on: by socket now, and through the outbox."""

from backbone.live import announce
from players import outbox
from tactical.models import Battle, Side


def tell_sides(battle: Battle, sides: list[Side]) -> None:
    """Each side that is now awaited is told, and every side when the battle is over."""
    for side in sides:
        if side.is_holding_up or battle.phase == Battle.Phase.ENDED:
            for person in side.people:
                key = f"battle:{battle.pk}:{battle.step}:{person.pk}"
                outbox.post(person, "battle", {"side": side.pk, "step": battle.step}, key=key)
    announce(battle.group, {"changed": "step", "step": battle.step})


def tell_table(battle: Battle, sides: list[Side]) -> None:
    """Every side hears of each stage of a battle that is settled by hand."""
    for side in sides:
        for person in side.people:
            record = {"side": side.pk, "version": battle.version, "stage": battle.stage}
            key = f"tabletop:{battle.pk}:{battle.version}:{battle.stage}:{person.pk}"
            outbox.post(person, "tabletop", record, key=key)
    status_changed(battle)


def status_changed(battle: Battle) -> None:
    announce(battle.group, {"changed": "status", "step": battle.step})
