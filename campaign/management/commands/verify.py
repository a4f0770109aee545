from argparse import ArgumentParser, Namespace
from typing import Any

from django.core.management import CommandError

from backbone.commands import PlainCommand, reading
from rulebook.battle.model.events import counted
from rulebook.errors import BadInput
from rulebook.proof.battles import Difference
from rulebook.proof.export import MAX_EXPORT_BYTES, read_export
from rulebook.proof.verification import Findings, verify

ONLY_DIGESTS_CHECKED = 3  # its exit status
_ENDINGS = {
    True: "The record runs to the end of the game.",
    False: "The game is unfinished: the record stops in turn {turn}. If you have seen a later turn,"
    " the export is an old one or has been cut short.",
    None: "The record stops in turn {turn}, which may not be the game's last.",
}


class Command(PlainCommand):
    help = "Replay a campaign's or battle's export, and fail at the first difference."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument(
            "--expect",
            action="append",
            default=[],
            metavar="DIGEST",
            help="a digest or commitment from your own report, which must be in it; repeatable",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON document")

    def handle(self, *args: Any, **options: Any) -> None:
        with reading(options["file"], MAX_EXPORT_BYTES) as data:
            try:
                findings = verify(read_export(data), options["expect"])
            except Difference as difference:
                raise BadInput(str(difference)) from None
        self.answer(Namespace(**options), findings, _printed(findings, bool(options["expect"])))
        if turns := findings.not_replayed:
            raise CommandError(
                f"Turns {turns[0]} to {turns[-1]} were played under another version of the rules."
                " Their chain of digests is sound, but they could not be replayed.",
                returncode=ONLY_DIGESTS_CHECKED,
            )


def _printed(findings: Findings, compared: bool) -> str:
    taken_on_trust = {
        "battle result": (findings.by_hand, "entered by hand"),
        "ruling": (findings.rulings, "by the moderator"),
        "rollback": (findings.rollbacks, "with new dice"),
    }
    extent = f"up to turn {findings.turns}, in {counted(findings.battles, 'battle')}"
    return "\n".join(
        [
            f"The digests are sound {extent}, but not all of it could be replayed."
            if findings.not_replayed
            else f"No difference {extent}.",
            _ENDINGS[findings.finished].format(turn=findings.last_turn),
            *(
                f"It has {counted(n, what)} {how}."
                for what, (n, how) in taken_on_trust.items()
                if n
            ),
            *(f"Commitment: {each}" for each in findings.commitments),
            f"Last digest: {findings.digest}",
            "What you expected is in it."
            if compared
            else "To be sure that all your game is here, add --expect with your latest digest.",
        ]
    )
