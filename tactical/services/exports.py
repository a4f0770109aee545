"""The file that `verify` replays, from the proof that is stored with a battle's steps."""

from backbone.errors import Conflict
from rulebook.proof.export import FORMAT_VERSION, BattleExport, BattleStep, write_export
from tactical.models import Battle


def steps_of(battle: Battle) -> list[BattleStep]:
    stored = battle.steps.values("turn", "rules", "orders", "rolls", "state_digest", "digest")
    return [
        BattleStep(
            turn=row["turn"],
            rules=row["rules"],
            orders=row["orders"],
            rolls=row["rolls"],
            state=row["state_digest"],
            digest=row["digest"],
        )
        for row in stored
    ]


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
        engagement=battle.steps.only("battle", "engagement").get(number=1).engagement,
        steps=steps_of(battle),
        outcome=battle.steps.only("battle", "outcome").get(number=battle.step).outcome,
    )
    return write_export(export)
