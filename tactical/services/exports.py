"""What is stored with a battle's steps as proof, and the file that `verify` replays from it."""

from backbone.errors import Conflict
from rulebook.proof.battles import logged_steps, without_tactics
from rulebook.proof.export import FORMAT_VERSION, BattleExport, BattleStep, write_export
from tactical.models import Battle, Step


def add_proof(battle: Battle, previous: Step | None, steps: list[Step]) -> None:
    """In memory, for steps just played. Later rules could not work any of it out again."""
    played = [(step.orders, step.state, step.events) for step in steps]
    if previous:
        proofs = logged_steps(battle.key, played, previous.state.turn, previous.digest)
    else:
        proofs = logged_steps(battle.key, played)
        steps[0].engagement = without_tactics(battle.engagement)
    for step, proof in zip(steps, proofs, strict=True):
        step.turn, step.rules, step.rolls = proof.turn, proof.rules, proof.rolls
        step.state_digest, step.digest = proof.state, proof.digest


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
