"""The computer of release 0.1.0, kept unchanged as a yardstick."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rulebook.assault.deck import RAMP, Square
from rulebook.assault.orders import goal_order
from rulebook.assault.routes import field_to, helm
from rulebook.assault.state import ACTION_POINTS, EXPLOSIVES, DeckView, Group, foe
from rulebook.orders.assault import AssaultOrder, CutIn


class Situation:
    def __init__(self, view: DeckView) -> None:
        self.view, self.deck = view, view.deck
        self.groups = [g for g in view.own.groups if view.squads_of(view.role, g.number)]
        self.enemies = view.places_of(foe(view.role))

    def places(self, group: Group) -> list[Square]:
        return [s.at for s in self.view.squads_of(self.view.role, group.number) if s.at]

    def to_bridge(self, square: Square) -> int:
        """In action points, on foot."""
        return field_to(self.deck, helm(self.deck), False)[square] // 2

    def in_sight_of(self, group: Group) -> list[Square]:
        eyes = self.places(group)
        return [at for at in self.enemies if any(self.deck.sees(eye, at) for eye in eyes)]

    def all_can_fire(self, group: Group) -> bool:
        """Each of its squads is aboard and has a line to one and the same enemy."""
        eyes = self.places(group)
        whole = len(eyes) == len(self.view.squads_of(self.view.role, group.number))
        return whole and any(all(self.deck.sees(eye, at) for eye in eyes) for at in self.enemies)


GATHER_WITHIN = 8  # action points from the bridge
STORM_BY = 24  # the turn after which nobody is waited for


def breaches(view: DeckView) -> Iterator[CutIn]:
    """One party by a ramp of the catwalk, and one on each side of the ship near the bridge."""
    if view.turn:
        return
    deck, whim = view.deck, view.own.whim
    ramps = sorted(deck.squares(RAMP))
    aft = ramps[1:3]
    ramp = aft[whim % len(aft)]
    far_side = len(deck.rows) - 1 if ramp.y < len(deck.rows) // 2 else 0
    wanted = [ramp, Square(ramps[0].x + 3 + whim % 5, far_side), Square(ramps[0].x + 3, ramp.y)]
    numbers = [group.number for group in view.own.groups]
    # Under Zeno's rule only a roll of over 100 counts, and one big charge makes that likeliest.
    charge = EXPLOSIVES if view.zeno else 30
    for party, near in enumerate(wanted[: len(numbers)], 1):
        square = min(deck.landings, key=near.steps_to)
        yield CutIn(party, str(square), tuple(numbers[party - 1 :: len(wanted)]), charge)


def attack_goals(situation: Situation) -> Iterator[tuple[Group, Group]]:
    view = situation.view
    far = {
        group.number: min(map(situation.to_bridge, situation.places(group)), default=None)
        for group in situation.groups
    }
    storming = _all_gathered(situation) or view.turn >= STORM_BY
    storming = storming or any(map(situation.deck.on_bridge, view.places_of("attacker")))
    rushing = _can_carry_the_bridge(situation)
    for group in situation.groups:
        points = far[group.number]
        waits = not storming and points is not None and points <= GATHER_WITHIN
        in_place = not rushing or all(map(situation.deck.on_bridge, situation.places(group)))
        if waits or (
            situation.all_can_fire(group) and in_place and not _blocks_the_way(situation, group)
        ):
            yield group, Group(group.number, "hold")
        else:
            yield group, Group(group.number, "bridge", catwalk=True)


def _all_gathered(situation: Situation) -> bool:
    """A strong party counts those queued behind it. An even one does better to wait for them."""
    strength = situation.view.strength
    strong = strength["attacker"] >= 1.5 * strength["defender"]
    behind = [situation.places(group) for group in situation.groups]
    gathered: list[Square] = []

    def is_up(place: Square) -> bool:
        near = situation.to_bridge(place) <= GATHER_WITHIN + ACTION_POINTS
        return near or (strong and any(place.steps_to(friend) <= 1 for friend in gathered))

    while arrived := [places for places in behind if any(map(is_up, places))]:
        gathered += [place for places in arrived for place in places]
        behind = [places for places in behind if places not in arrived]
    return not behind


def _can_carry_the_bridge(situation: Situation) -> bool:
    """It has a foot on the bridge, and enough squads a move away to be two to one there (K9)."""
    view, on_bridge = situation.view, situation.deck.on_bridge
    own = view.places_of("attacker")
    guards = [s for s in view.squads_of("defender") if s.at and on_bridge(s.at) and not s.disrupted]
    near = sum(situation.to_bridge(place) <= ACTION_POINTS for place in own)
    return any(map(on_bridge, own)) and near >= 2 * len(guards)


def _blocks_the_way(situation: Situation, group: Group) -> bool:
    """A group that stands and fires from a door, a ramp or the catwalk holds up all behind it."""
    return any(place.aloft or situation.deck.cost(place) > 1 for place in situation.places(group))


SORTIE_SHARE = 0.5
PICKET_AT = 8  # squares along the catwalk


def defence_goals(situation: Situation) -> Iterator[tuple[Group, Group]]:
    view, deck = situation.view, situation.deck
    boarded = view.held or any(map(deck.on_bridge, situation.enemies))
    sortie = situation.groups[len(situation.groups) - int(SORTIE_SHARE * len(situation.groups)) :]
    # One breach is met in force: the nearest, since groups that go singly are beaten singly.
    nearest = min(
        view.breaches, key=lambda b: situation.to_bridge(deck.landings[b.at]), default=None
    )
    picket = (
        situation.groups[0]
        if len(situation.groups) > 3 and _catwalk_is_threatened(situation)
        else None
    )
    for group in situation.groups:
        places = situation.places(group)
        on_bridge = all(map(deck.on_bridge, places))
        if situation.all_can_fire(group) and (on_bridge or not boarded):
            yield group, Group(group.number, "hold")
        elif group is picket and not boarded:
            post = deck.catwalk[min(PICKET_AT, len(deck.catwalk) - 1)]
            yield group, Group(group.number, "square", post, catwalk=True)
        elif group in sortie and nearest and not boarded and not _too_late(situation, group):
            yield group, Group(group.number, "breach", breach=nearest.party, catwalk=True)
        else:
            yield group, Group(group.number, "bridge", catwalk=True)


def _catwalk_is_threatened(situation: Situation) -> bool:
    """The quickest way to the bridge from some breach is along it."""
    deck = situation.deck
    aloft = field_to(deck, helm(deck), True)
    landings = (deck.landings[breach.at] for breach in situation.view.breaches)
    return any(aloft[landing] // 2 < situation.to_bridge(landing) for landing in landings)


def _too_late(situation: Situation, group: Group) -> bool:
    """Every breach is open and it sees nobody, so the boarders are on their way to the bridge."""
    return all(breach.open for breach in situation.view.breaches) and not situation.in_sight_of(
        group
    )


def deck_orders(view: DeckView, given: Sequence[AssaultOrder] = ()) -> list[AssaultOrder]:
    """Only goals that change are written. Those `given` come last, and so override them."""
    situation = Situation(view)
    orders: list[AssaultOrder] = []
    if view.role == "attacker" and not any(isinstance(order, CutIn) for order in given):
        orders += breaches(view)
    plan = attack_goals if view.role == "attacker" else defence_goals
    for group, wanted in plan(situation):
        # A group fires at a wall only when that pays better, so it is always allowed to.
        wanted = replace(wanted, walls=True)
        if goal_order(wanted) != goal_order(group):
            orders.append(goal_order(wanted))
    return [*orders, *given]
