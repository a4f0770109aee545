"""Replaying exports, true and tampered with."""

import json
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from campaign.simulation import Simulation, computer_founders
from rulebook.errors import BadInput
from rulebook.proof import battles, verification
from rulebook.proof.battles import Difference
from rulebook.proof.export import read_export, write_export
from rulebook.proof.verification import verify
from rulebook.strategy.keys import link
from rulebook.strategy.options import CampaignOptions
from tests.support.server import ADMIRALTY, admiralty


@pytest.fixture(scope="module")
def file():
    options = CampaignOptions(max_turns=5, systems_per_player=4, starting_rp=500)
    simulation = Simulation(computer_founders(2, ["human"]), options, "proof", keep_battles=True)
    assert simulation.run().battles
    return write_export(simulation.export())


def checked(document, *expected):
    return verify(read_export(json.dumps(document).encode()), expected)


def resealed(document):
    """As a forger would, who has the secret from the file: new digests and a new checksum."""
    secret, previous = bytes.fromhex(document["secrets"][0]), ""
    for step in document["steps"]:
        previous = step["digest"] = link(
            secret, previous, step["rules"], step["input"], step["state"]
        )
    return json.loads(write_export(read_export(json.dumps(document).encode())))


def first_battle(document):
    step = next(step for step in document["steps"] if "battles" in step)
    return step, next(iter(step["battles"]))


def test_a_true_export_verifies_however_it_is_indented_or_saved(file):
    document = json.loads(file)
    findings = checked(document, document["steps"][2]["digest"].upper(), *document["commitments"])
    assert (findings.turns >= 5, findings.battles > 0, findings.not_replayed) == (True, True, [])
    saved = json.dumps(document, indent=4, sort_keys=True).replace("\n", "\r\n").encode("utf-16")
    assert verify(read_export(saved)) == findings


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def test_changing_any_one_value_fails(file):
    chance = Random(1)
    by_field = {}
    for path, value in leaves(json.loads(file)):
        by_field.setdefault(tuple(k for k in path if isinstance(k, str))[-2:], []).append(
            (path, value)
        )
    for path, value in (chance.choice(found) for found in chance.sample([*by_field.values()], 40)):
        document = place = json.loads(file)
        for key in path[:-1]:
            place = place[key]
        place[path[-1]] = (
            value + "1"
            if isinstance(value, str)
            else 7
            if value is None
            else not value
            if isinstance(value, bool)
            else value + 1
        )
        with pytest.raises((Difference, BadInput)):
            checked(document)


def test_a_changed_order_names_its_turn_even_when_the_digests_are_made_anew(file):
    document = json.loads(file)
    step = next(s for s in document["steps"] if s["turn"] == 2 and "orders" in s["input"])
    step["input"]["orders"]["AUR"] = "HOLD ALL"
    with pytest.raises(Difference, match=r"^turn 2: its orders or results do not match"):
        checked(document)
    with pytest.raises(Difference, match=r"^turn 2: the rules give another result"):
        checked(resealed(document))


@pytest.mark.parametrize("field", ["rolls", "orders"])
def test_a_changed_roll_or_battle_order_names_the_battle_and_its_turn(file, field):
    document = json.loads(file)
    step, key = first_battle(document)
    played = step["battles"][key]["steps"][2]
    played[field] = played["rolls"] + " 6" if field == "rolls" else {"AUR": "CEASE ALL"}
    with pytest.raises(Difference, match=rf"^turn {step['turn']}: the battle of .*: battle turn 1"):
        checked(resealed(document))


def test_a_battle_cannot_be_given_another_outcome_or_lose_its_log(file):
    document = json.loads(file)
    step, key = first_battle(document)
    step["input"]["outcomes"][key]["ships"][0]["fate"] = "deserted"
    with pytest.raises(Difference, match="another outcome"):
        checked(resealed(document))
    del step["battles"][key]
    with pytest.raises(Difference, match="its log is missing"):
        checked(resealed(document))


def test_another_secret_or_another_game_is_found_out(file):
    with pytest.raises(Difference, match="the secret is not the one"):
        checked(json.loads(file) | {"secrets": ["00" * 32]})
    with pytest.raises(Difference, match="not the game you saw"):
        checked(json.loads(file), "ab" * 32)


def test_a_record_cut_short_and_sealed_again_is_said_to_be_unfinished(file, tmp_path):
    def said(document):
        (path := tmp_path / "war.json").write_text(json.dumps(resealed(document)))
        call_command("verify", str(path), stdout=(printed := StringIO()))
        return printed.getvalue()

    document = json.loads(file)
    assert "runs to the end of the game" in said(document)
    last = document["steps"][-1]["digest"]
    document["steps"] = [step for step in document["steps"] if step["turn"] < 3]
    assert "The game is unfinished: the record stops in turn 3." in said(document)
    with pytest.raises(Difference, match="is not in it"):
        checked(resealed(document), last)


def test_an_accent_written_apart_from_its_letter_is_read_as_it_was_sealed():
    founders = [replace(each, name="Re\u0301union") for each in computer_founders(2, ["human"])]
    simulation = Simulation(founders, CampaignOptions(), "accents")
    assert verify(read_export(write_export(simulation.export()))).digest == simulation.digest


def test_a_digest_copied_short_is_not_taken_for_another_game(file):
    with pytest.raises(Difference, match="is not a digest: copy all 64"):
        checked(json.loads(file), json.loads(file)["steps"][-1]["digest"][:40])


def test_under_other_rules_only_the_chain_is_checked(file, monkeypatch):
    for module in (verification, battles):
        monkeypatch.setattr(module, "RULES_VERSION", module.RULES_VERSION + 1)
    document = json.loads(file)
    assert checked(document).not_replayed[:3] == [0, 1, 2]
    document["steps"][1]["input"]["orders"]["AUR"] = ""
    with pytest.raises(Difference, match=r"^turn 0"):
        checked(document)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: file[:5000], "the file is damaged"),
        (lambda file: b"[]", "not an export from Admiralty"),
        (lambda file: b"[" * 100_000, "the file is damaged"),
        (lambda file: file.replace(b'"version": 1', b'"version": 2'), "format 2"),
        (lambda file: file.replace(b'"turn": 0', b'"turn": "0"'), r"steps\[0\]\.turn"),
    ],
)
def test_a_damaged_or_newer_file_is_refused(file, spoil, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_export(spoil(file))


@pytest.mark.lengthy
def test_the_commands(tmp_path):
    path = tmp_path / "game.json"
    arguments = ["--players", 2, "--turns", 3, "--seed", 1, "--json", "--export", path]
    digest = json.loads(admiralty("campaign", "simulate", *arguments).stdout)["digest"]
    assert admiralty("verify", path, "--expect", digest, command=ADMIRALTY).returncode == 0

    document = json.loads(path.read_text())
    for step in document["steps"]:
        step["rules"] = 0
    path.write_text(json.dumps(resealed(document)))
    assert admiralty("verify", path).returncode == 3

    path.write_text(path.read_text().replace("MOVE", "HOLD", 1))
    failed = admiralty("verify", path)
    assert (failed.returncode, failed.stderr[: len(str(path)) + 8]) == (1, f"{path}: turn 1")
