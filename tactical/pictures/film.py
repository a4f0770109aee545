"""A battle in outline, a frame for each turn, for a page that has no server behind it."""

from collections.abc import Container, Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from backbone.plots import BRIGHT, DIM, Point, label, night_sky, trace
from backbone.svg import Pen
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import (
    Appeared,
    Destroyed,
    Displaced,
    Event,
    Fired,
    Left,
    Moved,
)
from rulebook.battle.views.report import ship_of
from rulebook.ships.pricing import npv
from rulebook.strategy.wording import listed

_WIDTH, _HEIGHT, _MARGIN = 400, 280, 28
_NARROWEST = 36  # MU across, so that a melee is not drawn larger than the range of its guns


class Film(NamedTuple):
    picture: str
    captions: list[str]
    climax: int  # the frame that is shown first, which has the most fire


class _Ship(NamedTuple):
    name: str
    colour: str
    radius: float


def battle_film(
    engagement: Engagement, events: Iterable[Event], colours: Mapping[str, str]
) -> Film:
    ships: dict[str, _Ship] = {
        ship.id: _Ship(ship.name, colours[force.tag], 2.5 + npv(ship.design) ** 0.5 / 6)
        for force in engagement.forces
        for ship in force.ships
    }
    pen, captions = night_sky(_WIDTH, _HEIGHT), list[str]()
    places: dict[str, Point] = {}
    frames: list[tuple[int, Pen]] = []
    for turn, group in groupby(events, key=lambda event: event.turn):
        happened, before = list(group), dict(places)
        places |= {ship: at for ship, at in _positions(happened) if ship in ships}
        if not places:
            continue
        frame = pen.add("g", data_frame=str(len(captions)), hidden="hidden")
        lost = [e.ship for e in happened if isinstance(e, Destroyed) and e.ship in places]
        left = [e.ship for e in happened if isinstance(e, Left) and e.ship in places]
        shots = [event for event in happened if isinstance(event, Fired)]
        frames.append((sum(shot.damage for shot in shots), frame))
        _draw(frame, ships, before, places, shots, lost)
        news = {"Destroyed": lost, "Left the battle": left}
        told = (
            f"{what}: {listed(ships[s].name for s in who)}." for what, who in news.items() if who
        )
        captions.append(" ".join([f"Battle turn {turn}." if turn else "The fleets meet.", *told]))
        places = {ship: at for ship, at in places.items() if ship not in (*lost, *left)}
    climax = max(range(len(frames)), key=lambda index: frames[index][0], default=0)
    for _, frame in frames[climax : climax + 1]:
        del frame.element.attrib["hidden"]
    return Film(pen.markup(), captions, climax)


def _positions(events: list[Event]) -> Iterable[tuple[str, Point]]:
    for event in events:
        match event:
            case Appeared(ship=ship, at=at) | Displaced(ship=ship, end=at):
                yield ship, at
            case Moved(ship=ship, legs=legs):
                yield ship, legs[-1].end


def _draw(
    pen: Pen,
    ships: Mapping[str, _Ship],
    before: Mapping[str, Point],
    places: Mapping[str, Point],
    shots: list[Fired],
    lost: Container[str],
) -> None:
    """Each frame is fitted to the ships that trade fire in it, or else to all."""
    engaged = {ship for shot in shots for ship in (shot.source, shot.target)} & places.keys()
    xs, ys = zip(*(places[ship] for ship in engaged or places), strict=True)
    across, down = max(_NARROWEST, max(xs) - min(xs)), max(_NARROWEST, max(ys) - min(ys))
    scale = min((_WIDTH - 2 * _MARGIN) / across, (_HEIGHT - 2 * _MARGIN) / down)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    def at(point: Point) -> Point:
        return _WIDTH / 2 + scale * (point[0] - middle[0]), _HEIGHT / 2 - scale * (
            point[1] - middle[1]
        )

    for ship in sorted(before.keys() & places.keys()):
        trace(pen, [at(before[ship]), at(places[ship])], ships[ship].colour, "1 4", 1)
    hits = {(ship_of(s.source), s.origin, s.target) for s in shots if s.damage}
    for source, origin, target in sorted(hits):
        if source in ships and target in places:
            trace(pen, [at(origin), at(places[target])], ships[source].colour, "none", 1)
    for ship, place in places.items():
        (x, y), (_, colour, radius) = at(place), ships[ship]
        pen.add("circle", cx=round(x), cy=round(y), r=round(radius), fill=colour)
        if ship in lost:
            pen.line(f"M{x - 7:.0f} {y - 7:.0f}l14 14m0-14-14 14", BRIGHT, 2)
    trace(pen, [(10, _HEIGHT - 8), (10 + 12 * scale, _HEIGHT - 8)], DIM, "none", 1)
    label(pen, (32, _HEIGHT - 13), "12 MU", DIM, 11)
