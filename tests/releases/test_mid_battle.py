"""A server that a release left in mid-battle goes on, on whichever profile is being tested."""

import json
from collections import Counter
from pathlib import Path

import pytest

from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from rulebook.versions import RULES_VERSION
from tests.mailroom.post_office import text_of
from tests.releases.left import serving
from tests.releases.next_version import FOG, INCOME
from tests.support.server import wait_until

KEPT = sorted(Path(__file__).parent.glob("*/mid-battle"))
STATES = """
import json
from mailroom.models import Letter
print(json.dumps(dict(Letter.objects.values_list("entry__key", "state"))))
"""

pytestmark = pytest.mark.lengthy


def verified(export, *expected):
    return verify(read_export(json.dumps(export).encode()), expected)


def check_that_the_mail_is_sent(left):
    def states_once_settled():
        states = json.loads(left.server.python(STATES, left.server.command))
        return all(states.get(each["key"], "queued") != "queued" for each in owed) and states

    owed = left.given["mail_owed"]
    readers = Counter(letter["address"] for letter in owed)
    wait_until(lambda: readers <= Counter(letter["To"] for letter in left.office.letters))
    states = wait_until(states_once_settled)
    assert [each for each in owed if states[each["key"]] != "sent"] == []
    assert "failed" not in states.values()


def check_the_finished_battle(left):
    given, route = left.given, f"battles/{left.given['skirmish']}/"
    assert left.call("erin", route)["digest"] == given["skirmish_digest"]
    export = left.call("erin", f"{route}export/")
    assert export["checksum"] == given["skirmish_checksum"]
    return export


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.parent.name)
def test_it_goes_on_with_its_tokens_reply_addresses_and_digests(kept, tmp_path):
    with serving(kept, tmp_path, "tests.releases.back_then") as left:
        given, call, orders = left.given, left.call, f"{left.battle}orders/"
        check_that_the_mail_is_sent(left)
        verified(check_the_finished_battle(left), given["skirmish_digest"])

        assert "CEASE ALL" in call("alice", orders)["text"]
        wait_until(lambda: "CEASE ALL" in call("bob", orders)["text"])  # His mail was unread.
        left.answer_the_old_letter("PLOT ALL +1\nREADY")
        wait_until(lambda: call("alice", orders)["ready"])
        left.give("bob", "")
        wait_until(lambda: call("alice", left.battle)["step"] > len(given["battle_digests"]))

        approval = {"faction": "AUR", "name": "Outrider", "approved": True}
        call("moderator", f"{left.campaign}designs/approvals/", approval)
        assert "Outrider" in call("alice", f"{left.campaign}view/")["faction"]["catalogue"]

        assert (
            call("alice", f"{left.campaign}turns/0/report/")["digest"] == given["report_digests"][0]
        )
        assert call("dave", f"battles/{given['tabletop']}/")["stage"] == "dispute"
        left.finish_the_battles()
        assert call("dave", f"battles/{given['tabletop']}/")["settled"] == "ruling"

        battle = call("alice", f"{left.battle}export/")
        before = given["battle_digests"]
        logged = [{"state": step["state"], "digest": step["digest"]} for step in battle["steps"]]
        assert logged[: len(before)] == before
        assert "+1" in battle["steps"][len(before)]["orders"]["AUR"]
        shown = call("alice", left.battle)["digest"]
        campaign = call("moderator", f"{left.campaign}export/")
    for findings in (
        verified(battle, given["battle_commitment"], before[-1]["state"], shown),
        verified(campaign, given["commitment"], *given["report_digests"]),
    ):
        assert bool(findings.not_replayed) == (given["rules"] != RULES_VERSION)


def test_it_goes_on_under_rules_with_a_new_option_a_new_shape_and_a_new_rule(tmp_path):
    def verified_by_the_next_version(export, *expected):
        (file := tmp_path / "export.json").write_text(json.dumps(export))
        done = left.command("verify", file, "--json", *(f"--expect={each}" for each in expected))
        assert done.returncode == 3, done.stderr
        return json.loads(done.stdout)

    def report(turn):
        return left.call("dave", f"{left.campaign}turns/{turn}/report/")

    def changes_in(turn):
        return [event["change"] for event in report(turn)["events"] if "change" in event]

    with serving(KEPT[-1], tmp_path, "tests.releases.next_version") as left:
        given, income = left.given, report(1)["income"]
        assert left.call("alice", left.battle)["rule_changes"][-1:] == [FOG]
        for player in ("alice", "bob"):
            left.give(player, "")
        wait_until(lambda: left.call("alice", left.battle)["step"] > len(given["battle_digests"]))
        left.finish_the_battles()
        assert changes_in(1)[-2:] == [INCOME, FOG]
        assert INCOME in text_of(left.letter("alice", r"turn 1 report for AUR \["))
        assert report(1)["income"] == income + 1  # He has won no system.
        left.play_a_turn()
        assert changes_in(2) == []

        check_the_finished_battle(left)
        battle = left.call("alice", f"{left.battle}export/")
        verified_by_the_next_version(battle, given["battle_digests"][-1]["state"])
        campaign = left.call("moderator", f"{left.campaign}export/")
        expected = [*given["report_digests"], report(2)["digest"]]
        findings = verified_by_the_next_version(campaign, *expected)
        assert findings["finished"] is False  # which only a replay from the checkpoint can tell

        imported = left.command("import", KEPT[-1].parent / "campaign.json")
        assert imported.returncode == 0, imported.stderr
