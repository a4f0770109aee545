"""Telling a battle's players that it has moved on: by socket now, and through the outbox."""

from backbone.live import announce
from players import notices, outbox
from players.models import OutboxEntry, User
from players.notices import Notice
from tactical.models import Battle, Side
from tactical.services.outbox_records import BattleMovedOn, TabletopMovedOn
from tactical.signals import table_moved_on


def tell_sides(battle: Battle, sides: list[Side]) -> None:
    outbox.post_all(notices_for(battle, sides))
    announce(battle.group, {"changed": "step", "step": battle.step})


def notices_for(battle: Battle, sides: list[Side]) -> list[OutboxEntry]:
    """Each side that is now awaited is told, and every side when the battle is over."""
    counts = battle.phase == Battle.Phase.ENDED and not battle.called_off
    return [
        outbox.entry(
            person,
            BattleMovedOn(side.pk, battle.step),
            key=f"{letters_about(battle)}{battle.step}:{person.pk}",
        )
        for side in sides
        if side.is_holding_up or (counts and not side.discarded)
        for person in side.people
    ]


def letters_about(battle: Battle) -> str:
    """How the outbox's key begins, for each letter that says that the battle has moved on."""
    return f"battle:{battle.pk}:"


def tell_table(battle: Battle, sides: list[Side]) -> None:
    """Every side hears of each stage of a battle that is settled by hand."""
    write_of_table(battle, sides)
    status_changed(battle)
    table_moved_on.send(Battle, battle=battle)


def write_of_table(battle: Battle, sides: list[Side]) -> None:
    for side in sides:
        for person in side.people:
            record = TabletopMovedOn(side.pk, battle.version, battle.stage)
            key = f"tabletop:{battle.pk}:{battle.version}:{battle.stage}:{person.pk}"
            outbox.post(person, record, key=key)


def status_changed(battle: Battle) -> None:
    announce(battle.group, {"changed": "status", "step": battle.step})


def tell_proxies(side: Side, former: User | None) -> None:
    """A proxy is not told which campaign the battle is part of."""
    battle, player = side.battle, side.seat.user
    if side.proxy == former:
        return
    about = f"proxy:{battle.slug}"
    if former:
        headline = f"You are no longer a proxy in the {battle.title}."
        notices.tell(former, Notice(topic="battle", headline=headline, about=about))
    if side.proxy:
        headline = f"{player} has made you their proxy in the {battle.title}."
        path = battle.get_absolute_url()
        notice = Notice(topic="battle", headline=headline, path=path, about=about, weight="report")
        notices.tell(side.proxy, notice)
        brief_side(battle, side)


def brief_side(battle: Battle, side: Side) -> None:
    """Send the battle's latest letter to any of the side's people who have not had it."""
    if battle.is_by_hand:
        write_of_table(battle, [side])
    else:
        tell_sides(battle, [side])
