"""A finished battle, as a file that `verify` can replay."""

from backbone.errors import Conflict
from rulebook.proof.battles import without_tactics, written_down
from rulebook.proof.export import FORMAT_VERSION, BattleExport, BattleStep, plain, write_export
from tactical.models import Battle


def steps_of(battle: Battle) -> list[BattleStep]:
    stored = battle.steps.values_list("orders", "state", "events", "rules")
    return written_down(battle.key, stored.iterator(chunk_size=20))


def export_battle(battle: Battle) -> bytes:
    """The caller has checked who is asking."""
    if battle.phase != Battle.Phase.ENDED:
        raise Conflict("A battle can be exported once it is over, since the file shows its dice.")
    if battle.settled:
        raise Conflict("This battle's result was entered by hand, so there is nothing to replay.")
    export = BattleExport(
        version=FORMAT_VERSION,
        commitment=battle.commitment,
        key=battle.secret,
        engagement=plain(without_tactics(battle.engagement)),
        steps=steps_of(battle),
        outcome=plain(battle.outcome),
    )
    return write_export(export)
