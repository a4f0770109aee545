"""Checking an export: its secrets, its chain of digests, and a replay of every step."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from rulebook.battle.model.engagement import Engagement
from rulebook.dice import commitment
from rulebook.proof.battles import Difference, can_replay, check_links, replay_battle
from rulebook.proof.export import (
    BattleExport,
    BattleLog,
    CampaignExport,
    CampaignStep,
    Export,
    checksum,
    plain,
    typed,
)
from rulebook.strategy.amendments import Amendment
from rulebook.strategy.founding import Founding, begin
from rulebook.strategy.keys import battle_key, fingerprint, founding_dice, link, turn_dice
from rulebook.strategy.rulings import Ruling
from rulebook.strategy.state import State
from rulebook.strategy.turn import BattlesFought, Input, step
from rulebook.versions import RULES_VERSION, upgraded

_LOGGED: Any = Founding | Input
_RULINGS = [ruling.__struct_config__.tag for ruling in get_args(Ruling | Amendment)]
_DIGEST = re.compile("[0-9a-f]{64}")


class Findings(Struct):
    """What a sound export showed. Results by hand, rulings and rollbacks are taken on trust."""

    turns: int = 0
    battles: int = 0
    digest: str = ""
    commitments: list[str] = []
    not_replayed: list[int] = []  # turns played under other rules
    by_hand: int = 0  # battles whose results people entered
    rulings: int = 0
    rollbacks: int = 0
    finished: bool | None = None  # unknown if its last step could not be replayed
    last_turn: int = 0  # that in which the record stops


def verify(export: Export, expected: Sequence[str] = ()) -> Findings:
    """Raises `Difference` at the first. `expected` are digests or commitments from reports."""
    if isinstance(export, BattleExport):
        findings, known = _verify_battle(export), {each.state for each in export.steps}
    else:
        findings, known = _verify_campaign(export), {each.digest for each in export.steps}
    if checksum(export) != export.checksum:
        raise Difference("the steps are sound, but something else in the file has been changed")
    for wanted in expected:
        digest = "".join(wanted.split()).lower()
        if not _DIGEST.fullmatch(digest):
            raise Difference(f'"{wanted[:80]}" is not a digest: copy all 64 of its characters')
        if digest not in known | set(findings.commitments):
            undone = ", unless a rollback undid it" * bool(findings.rollbacks)
            raise Difference(f"{wanted[:80]} is not in it, so it is not the game you saw{undone}")
    return findings


@contextmanager
def _during(when: str) -> Iterator[None]:
    try:
        yield
    except Difference as difference:
        raise Difference(f"{when}{difference}") from None
    except Exception as error:  # Whatever a forged input makes the rules do, it is no true log.
        raise Difference(f"{when}it cannot be played ({type(error).__name__}: {error})") from error


def _opened(secret: str, committed: str) -> bytes:
    with _during(""):
        key = bytes.fromhex(secret)
    if commitment(key) != committed:
        raise Difference(f"the secret is not the one that {committed[:64]} commits to")
    return key


def _verify_battle(export: BattleExport) -> Findings:
    key = _opened(export.key, export.commitment)
    with _during(""):
        check_links(key, export.steps)
        if replayed := can_replay(export.steps):
            result = replay_battle(typed(export.engagement, Engagement), key, export.steps)
            if plain(result) != export.outcome:
                raise Difference("the outcome is not the one that the battle came to")
    turns = sorted({each.turn for each in export.steps})
    findings = Findings(
        turns[-1], 1, export.steps[-1].state, [export.commitment], last_turn=turns[-1]
    )
    return replace(findings, finished=True) if replayed else replace(findings, not_replayed=turns)


def check_chain(export: CampaignExport) -> list[bytes]:
    """That each digest follows from the one before, which needs no rules. Gives the secrets."""
    return [secret for _, secret in _linked(export)]


def _linked(export: CampaignExport) -> Iterator[tuple[CampaignStep, bytes]]:
    if len(export.secrets) != len(export.commitments) or not export.steps:
        raise Difference("it lacks a secret, a commitment or its steps")
    secrets = [_opened(*pair) for pair in zip(export.secrets, export.commitments, strict=True)]
    previous, era = "", 0
    for entry in export.steps:
        if not era <= entry.secret < len(secrets):
            raise Difference(f"turn {entry.turn}: it is played with the wrong secret")
        era = entry.secret
        if link(secrets[era], previous, entry.rules, entry.input, entry.state) != entry.digest:
            raise Difference(f"turn {entry.turn}: its orders or results do not match its digest")
        previous = entry.digest
        yield entry, secrets[era]


def _verify_campaign(export: CampaignExport) -> Findings:
    findings = Findings(commitments=export.commitments, rollbacks=len(export.secrets) - 1)
    state: State | None = None
    for entry, _ in _linked(export):
        used = [bytes.fromhex(each) for each in export.secrets[entry.secret :: -1]]  # latest first
        with _during(f"turn {entry.turn}: "):
            _count(entry, findings)
            if entry.rules == RULES_VERSION and (state or entry is export.steps[0]):
                state = _replay(state, entry, used, findings)
            else:
                state = _check_without_replay(entry, used, findings)
        findings.turns, findings.digest = entry.turn, entry.digest
    findings.finished = state.result is not None if state else None
    findings.last_turn = state.turn if state and not findings.finished else findings.turns
    return findings


def _count(entry: CampaignStep, findings: Findings) -> None:
    """From the input as it was stored, since a step under other rules is not decoded."""
    fought = entry.input.get("outcomes", {})
    findings.battles += len(fought)
    findings.by_hand += sum(key not in entry.battles for key in fought)
    findings.rulings += entry.input.get("input") in _RULINGS


def _note_not_replayed(entry: CampaignStep, findings: Findings) -> None:
    if entry.turn not in findings.not_replayed:
        findings.not_replayed.append(entry.turn)


def _check_without_replay(
    entry: CampaignStep, secrets: list[bytes], findings: Findings
) -> State | None:
    _note_not_replayed(entry, findings)
    for key, log in entry.battles.items():
        _key_of(key, log, secrets)
    if entry.checkpoint is None:
        return None
    if fingerprint(secrets[0], entry.checkpoint) != entry.state:
        raise Difference("the state that it hands on does not match its digest")
    if entry.rules > RULES_VERSION:
        return None
    # A copy, since the checksum is yet to be checked.
    return typed(upgraded("campaign state", plain(entry.checkpoint), entry.rules), State)


def _replay(
    state: State | None, entry: CampaignStep, secrets: list[bytes], findings: Findings
) -> State:
    input, secret = typed(entry.input, _LOGGED), secrets[0]
    if state is None:
        state, _ = begin(input.as_logged(), founding_dice(secret))
    else:
        if isinstance(input, BattlesFought):
            _replay_battles(state, input, entry, secrets, findings)
        state, _ = step(state, input, turn_dice(secret, state.turn))
    if fingerprint(secret, state) != entry.state:
        raise Difference("the rules give another result")
    return state


def _key_of(battle: str, log: BattleLog, secrets: list[bytes]) -> bytes:
    """A battle that was open before a rollback keeps the dice that it began with (C42)."""
    *later, first = (battle_key(secret, battle) for secret in secrets)
    for key in later:
        with suppress(Difference):
            check_links(key, log.steps)
            return key
    check_links(first, log.steps)
    return first


def _replay_battles(
    state: State,
    input: BattlesFought,
    entry: CampaignStep,
    secrets: list[bytes],
    findings: Findings,
) -> None:
    for pending in (battle for battle in state.battles if battle.key in input.outcomes):
        reported, log = input.outcomes[pending.key], entry.battles.get(pending.key)
        with _during(f"the battle of {state.systems[pending.hex].name}: "):
            if log is None and reported.turns:
                raise Difference("its log is missing")
            if log is None:
                continue
            key = _key_of(pending.key, log, secrets)
            if not can_replay(log.steps):
                _note_not_replayed(entry, findings)
                continue
            offered = pending.engagements()[log.place]
            ground = replace(offered.ground, close=log.close, band=log.band)
            if replay_battle(replace(offered, ground=ground), key, log.steps) != reported:
                raise Difference("the campaign was given another outcome than it came to")
