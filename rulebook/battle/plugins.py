"""Imports every rule module, so that each registers itself. A new one needs no entry here."""

from importlib import import_module
from pkgutil import walk_packages

PACKAGES = (
    "phases",
    "movement",
    "manoeuvres",
    "systems",
    "weapons",
    "fighters",
    "boarding",
    "races",
    "terrain",
)


def load() -> None:
    for name in PACKAGES:
        package = import_module(f"rulebook.battle.{name}")
        for module in walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
