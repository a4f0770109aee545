"""The options that a battle is fought under. Forms and docs are made from their titles and help."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Movement = Literal["cinematic", "vector"]
Scale = Literal["compact", "true-scale"]


_BOOKS = Meta(
    extra={
        "labels": {
            "fleet-book": "Fleet Book",
            "fleet-book-1": "Fleet Book 1",
            "fleet-book-2": "Fleet Book 2",
            "more-thrust": "More Thrust",
        }
    }
)


def _about(title: str, description: str) -> Meta:
    return Meta(title=title, description=description)


class BattleOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    battle_turns: Annotated[
        int, Meta(ge=1, le=200), _about("Battle turns", "A battle ends after this many turns.")
    ] = 30
    pace: Annotated[
        Literal["one-step", "two-step"],
        _about("Pace", "Two-step pauses each turn after movement, so that fire can be aimed."),
    ] = "one-step"
    table: Annotated[
        Literal["floating", "fixed"],
        _about("Table", "A fixed table has edges, and a ship that crosses one disengages."),
    ] = "floating"
    movement: Annotated[
        Movement,
        _about("Movement", "Cinematic ships fly where they point; vector ships drift and burn."),
    ] = "cinematic"
    vector_thrust: Annotated[
        Literal["fleet-book-2", "fleet-book-1"],
        _BOOKS,
        _about(
            "Vector thrust",
            "In Fleet Book 2, turns and pushes use up the drive's thrust. Fleet Book 1 adds"
            " thrusters for them, at half the rating.",
        ),
    ] = "fleet-book-2"
    pivoting: Annotated[
        Literal["free", "half-thrust"],
        _about(
            "Pivoting", "A stopped ship may face any way, or may turn only as a moving one does."
        ),
    ] = "free"
    simultaneous_fire: Annotated[
        bool,
        _about(
            "Simultaneous fire",
            "Damage waits until every ship has fired, so a ship that is destroyed still fires.",
        ),
    ] = False
    rolling: Annotated[
        bool, _about("Rolling", "A ship may roll over, swapping its port and starboard arcs.")
    ] = False
    core_systems: Annotated[
        bool, _about("Core systems", "The bridge, life support and power core can be hit.")
    ] = False
    heavy_missiles: Annotated[
        bool, _about("Heavy missiles", "Ships may launch self-guiding More Thrust missiles.")
    ] = False
    fighter_morale: Annotated[
        bool, _about("Fighter morale", "A group that has taken losses may refuse to attack.")
    ] = False
    aces: Annotated[
        bool, _about("Aces and turkeys", "One fighter group in six has an ace, and one is raw.")
    ] = False
    fighter_sequence: Annotated[
        Literal["fleet-book", "more-thrust"],
        _BOOKS,
        _about("Fighter sequence", "In More Thrust's, fighters hit a ship when that ship fires."),
    ] = "fleet-book"
    fighter_endurance: Annotated[
        Literal["fleet-book", "more-thrust"],
        _BOOKS,
        _about(
            "Fighter endurance", "More Thrust's gives three turns of combat, then three to land."
        ),
    ] = "fleet-book"
    nova_cannon: Annotated[
        bool, _about("Nova cannon", "Nova cannon may fire, sweeping the table for three turns.")
    ] = False
    wave_gun: Annotated[bool, _about("Wave gun", "Wave guns may charge and fire.")] = False
    mines: Annotated[bool, _about("Mines", "Ships may lay and sweep mines.")] = False
    ramming: Annotated[bool, _about("Ramming", "A warship may try to ram.")] = False
    boarding: Annotated[
        Literal["quick", "deck"],
        _about("Boarding", "Settled by a quick roll, or by an assault fought on the ship's deck."),
    ] = "quick"
    zeno: Annotated[
        bool, _about("Zeno's hull", "In a deck assault, only a roll of over 100 opens a breach.")
    ] = False
    striking: Annotated[
        bool, _about("Striking the colours", "A badly damaged ship may offer to surrender.")
    ] = True
    sensors: Annotated[
        bool, _about("Sensors", "Enemy ships are bare contacts until scanned or close; ECM works.")
    ] = False
    cloaks: Annotated[
        bool, _about("Cloaks", "A ship with a cloaking field may vanish for some turns.")
    ] = False
    repairs: Annotated[
        Literal["parties", "firecons"],
        _about("Repairs", "Systems are mended by damage control parties, or by fire controls."),
    ] = "parties"
    splaarg_rules: Annotated[
        Literal["amended", "original"],
        _about("Splaarg rules", "The original weapons are cruder, and docked thrust is averaged."),
    ] = "amended"
    reflex_fields: Annotated[
        bool, _about("Reflex fields", "A reflex field may turn beam fire back on the firer.")
    ] = False
    planets: Annotated[
        Scale,
        _about("Planets", "A compact world is up to 6 MU across; at true scale 1 MU is 1,000 km."),
    ] = "compact"
    phenomena: Annotated[
        bool, _about("Phenomena", "Each battle has a random battlezone, from dust to black holes.")
    ] = False
    battle_debris: Annotated[
        bool, _about("Battle debris", "A destroyed ship may explode, and endanger fast ships.")
    ] = True
    slingshot: Annotated[
        bool, _about("Slingshot", "A ship may swing round an asteroid to turn and gain speed.")
    ] = False
