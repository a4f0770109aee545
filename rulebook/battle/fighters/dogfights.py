"""Fighter against fighter, and against missiles (B59, B60, B63, B64, B66, B71)."""

from rulebook.battle.engine.beam_dice import roll_kills
from rulebook.battle.engine.damage import kill_fighters, leave_dogfight
from rulebook.battle.engine.fighter_types import (
    FIGHTER_DIE,
    SIX_ONLY,
    TYPES,
    can_fight,
    counts_turns,
    dice_of,
    use_shot,
)
from rulebook.battle.engine.ordnance import MARKERS
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.fighters.missions import ENEMY_ACE, mission_of
from rulebook.battle.model.events import Intercepted, Noted, counted
from rulebook.battle.model.pieces import Group
from rulebook.battle.sequence import DefencePhase
from rulebook.battle.weapons.beam import AS_POINT_DEFENCE
from rulebook.orders.battle import Attack


def join_dogfight(step: Step, group: Group, opponent: Group) -> None:
    for one, other in ((group, opponent), (opponent, group)):
        one.target = one.screening = None
        if other.id not in one.dogfight:
            one.dogfight.append(other.id)
    step.tell(Noted(group.id, "B64", "starts a dogfight with {other}", opponent.id))


def _shoot(step: Step, group: Group, target: Group, fresh: bool) -> tuple[int, bool]:
    """The kills, and whether the enemy's ace is one of them. A group not `fresh` needs sixes."""
    kind, heavy = TYPES[group.kind], TYPES[target.kind].heavy
    die, modifier = FIGHTER_DIE, kind.against_fighters - (group.pilots == "turkey")
    if kind.clumsy or not fresh:
        die, modifier = SIX_ONLY, 0
    duel = group.pilots == target.pilots == "ace" and mission_of(group, step.book) == Attack(
        (group.id,), target.id, ENEMY_ACE
    )
    ace_down = duel and roll_kills(step, die, 1, modifier, heavy) > 0
    count = group.strength - 1 if duel else dice_of(group)
    kills = roll_kills(step, die, count, modifier, heavy) + ace_down
    step.tell(Intercepted(group.id, target.id, counted(group.strength, "fighter"), kills))
    use_shot(group)
    return kills, ace_down


def _suffer(step: Step, group: Group, kills: int, ace_down: bool) -> None:
    if ace_down:
        group.pilots = "regular"
        step.tell(Noted(group.id, "B71", "loses its ace"))
    kill_fighters(step, group, kills)


def parting_shots(step: Step, leaver: Group, refusing: bool) -> None:
    """A group that refuses a new dogfight escapes any opponent slower than itself."""
    for opponent in [step.battle.group_by_id[each] for each in leaver.dogfight]:
        outrun = refusing and TYPES[leaver.kind].move > TYPES[opponent.kind].move
        if leaver.flying and not outrun and not opponent.fired:
            _suffer(step, leaver, *_shoot(step, opponent, leaver, opponent.endurance > 0))


def exchange_fire(step: Step, groups: list[Group]) -> None:
    """All at once. Each puts its kills on the opponent that it was sent after, or the strongest."""
    fresh = {group.id: _spirit(step, group) for group in groups}
    results = []
    for group in groups:
        if group.dogfight and fresh[group.id] is not None:
            mission = mission_of(group, step.book)
            wanted = mission.target if isinstance(mission, Attack) else None
            opponents = [step.battle.group_by_id[each] for each in group.dogfight]
            target = max(opponents, key=lambda each: (each.id == wanted, each.strength))
            results.append((target, _shoot(step, group, target, bool(fresh[group.id]))))
    for target, (kills, ace_down) in results:
        _suffer(step, target, kills, ace_down)


def _spirit(step: Step, group: Group) -> bool | None:
    """Whether it fights at full effect, or None if it does not fire at all (B60)."""
    if group.endurance or not counts_turns(step.options):
        return group.endurance > 0
    face = step.roll()
    note = ("is caught, and cannot fire back", "slips away", "turns and fights")[(face - 1) // 2]
    step.tell(Noted(group.id, "B60", note))
    if face in (3, 4):
        leave_dogfight(step, group)
    return True if face >= 5 else None


@during(DefencePhase.FIGHTERS_DOGFIGHT)
def dogfights(step: Step) -> None:
    exchange_fire(step, [g for g in step.battle.flying_groups() if g.dogfight and not g.fired])


@during(DefencePhase.FIGHTERS_FIRE_AT_FIGHTERS)
def fire_at_range(step: Step) -> None:
    groups = step.battle.group_by_id
    while True:
        firing = [g for g in step.battle.flying_groups() if g.target in groups and not g.late]
        if not firing:
            return
        for group in step.alternately(firing, step.battle.initiative):
            target, group.target = groups.get(group.target or ""), None
            # The target may have flown on to meet a screen since it was picked.
            if target and target.flying and not obstruction(step.battle, group.at, target.at):
                _suffer(step, target, *_shoot(step, group, target, fresh=True))
                if _fires_back(step, target):
                    target.target = group.id


def _fires_back(step: Step, group: Group) -> bool:
    """Not if that would drop an attack that it was ordered to make."""
    mission = mission_of(group, step.book)
    ordered = isinstance(mission, Attack) and mission.target == group.target
    free = group.flying and not (group.fired or group.dogfight or group.late)
    return free and can_fight(group) and not TYPES[group.kind].clumsy and not ordered


@during(DefencePhase.FIGHTERS_FIRE_AT_MISSILES)
def fire_at_missiles(step: Step) -> None:
    markers = {marker.id: marker for marker in step.battle.markers}
    for group in step.battle.flying_groups():
        if marker := markers.get(group.target or ""):
            kind = MARKERS[marker.kind]
            die = AS_POINT_DEFENCE if kind.explosive else FIGHTER_DIE
            rolled = roll_kills(step, SIX_ONLY if kind.only_on_six else die, dice_of(group))
            kills = min(rolled, kind.missiles - marker.kills)
            marker.kills += kills
            step.tell(Intercepted(group.id, marker.id, counted(group.strength, "fighter"), kills))
            use_shot(group)
            if kills and kind.explosive:
                losses = sum(step.roll() == 6 for _ in range(kills))
                step.tell(Noted(group.id, "B66", "flies through the blast"))
                kill_fighters(step, group, losses)
