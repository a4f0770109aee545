"""Imports every rule module, so that each registers itself. A new one needs no entry here."""

from importlib import import_module
from pkgutil import iter_modules

PACKAGES = ("phases", "movement", "manoeuvres", "systems", "weapons", "fighters")


def load() -> None:
    for name in PACKAGES:
        package = import_module(f"rulebook.battle.{name}")
        for module in iter_modules(package.__path__):
            import_module(f"{package.__name__}.{module.name}")
