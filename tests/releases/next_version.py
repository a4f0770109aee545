"""The `admiralty` command of an invented next version of the rules, with the clock of `back_then`.

It adds a battle option, renames a field of three stored documents, and raises every income by 1 RP.
"""

import builtins
from importlib import import_module
from typing import Annotated

import msgspec

from backbone.children import Child
from rulebook import versions
from tests.releases import back_then

INCOME = "Every faction earns 1 RP more each turn."
FOG = "A battle can be fought in fog."
BUILD_CLASS = builtins.__build_class__
RENAMED = {
    "State": ("campaign state", "factions", "powers"),
    "OrdersClosed": ("campaign input", "orders", "texts"),
    "BattleState": ("battle state", "quiet_turns", "lull"),
}


def renaming(old, new):
    return lambda value: {new if key == old else key: item for key, item in value.items()}


def build_class(body, name, /, *bases, **options):
    """A Struct's fields are fixed as its class is made, so that is where they are changed."""
    if name in RENAMED and body.__module__.startswith("rulebook."):
        _, old, new = RENAMED.pop(name)
        options |= {"rename": {old: new}, "forbid_unknown_fields": True}
    made = BUILD_CLASS(body, name, *bases, **options)
    if name == "BattleOptions":
        fog = ("fog", Annotated[bool, msgspec.Meta(title="Fog", description=FOG)], False)
        return msgspec.defstruct(name, [fog], bases=(made,), module=made.__module__, kw_only=True)
    if name == "State":
        income_from = made.income_from
        made.income_from = lambda state, systems: income_from(state, systems) + 1
    return made


if __name__ == "__main__":
    versions.RULES_VERSION += 1
    versions.VERSIONS[versions.RULES_VERSION] = versions.Version(
        campaign=(INCOME,),
        battle=(FOG,),
        upgrades={document: renaming(old, new) for document, old, new in RENAMED.values()},
    )
    builtins.__build_class__ = build_class
    import_module("rulebook.proof.verification")
    builtins.__build_class__ = BUILD_CLASS
    assert not RENAMED, f"These classes have other names now: {list(RENAMED)}"
    # A child process would import the real rules.
    Child.call = lambda _, work, *args: work(*args)
    back_then.run()
