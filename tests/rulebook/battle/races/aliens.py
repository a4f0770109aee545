"""Alien ships and parts for the test table."""

from functools import partial

from tests.rulebook.battle.table import FIRECON, fit, ship

AHEAD = ["FP", "F", "FS"]

kravak = partial(ship, race="kravak")
phalon = partial(ship, race="phalon")
savasku = partial(ship, race="savasku", mass=80, power=22)

MKP = fit("mkp", arcs=["F"])
SCATTERGUN = fit("scattergun")
SHROUD = fit("shroud")
CORTEX = fit("cortex")
STINGER = fit("stinger", arcs=AHEAD)
POD = fit("pod_launcher", arcs=["F"])
SPICULE = fit("spicule")
WOMB = fit("drone_womb")


def kgun(size):
    return fit("kgun", arcs="all" if size == 1 else ["F"], **{"class": size})


def pulser(mode, arcs=AHEAD):
    return fit("pulser", arcs=arcs, mode=mode)


def launcher(size):
    return fit("plasma_bolt", arcs=AHEAD, **{"class": size})


def target(length, *systems, **design):
    """A human ship dead ahead of RED's, and facing it."""
    return ship("BLU-1", *systems, at=(0, length), course=6, **design)


def raider(kind="standard"):
    """A carrier far off. Its group, BLU-2A, is for `Table.fly`."""
    return ship("BLU-2", at=(0, 400), fighters=[kind])


def gunner(length, size):
    """The same as `target`, but a Kra'Vak with one gun, whose damage is easy to script."""
    return target(length, FIRECON, kgun(size), race="kravak")
