"""A whole campaign between computer players, in memory."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from backbone.commands import reading
from campaign.banners import free_banner
from computer.battle import fight
from computer.battle.fighting import Record
from computer.battle.ground import chosen_ground
from computer.campaign.admiral import Level, campaign_orders
from computer.campaign.diplomacy import overtures
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.events import OrderRefused
from rulebook.dice import Dice, KeyedDice, commitment, key_from_seed
from rulebook.errors import BadInput
from rulebook.proof.battles import battle_log, logged_steps, replayed_steps
from rulebook.proof.export import FORMAT_VERSION, BattleLog, CampaignExport, CampaignStep, plain
from rulebook.ships.navy import Navy
from rulebook.ships.navyfile import read_navy
from rulebook.ships.races import RACES, no_such_race
from rulebook.ships.roll import navies, usual_navy
from rulebook.strategy.events import Event, Refused
from rulebook.strategy.fitness import navy_objections
from rulebook.strategy.founding import Founder, Founding, begin
from rulebook.strategy.keys import (
    battle_key,
    fingerprint,
    founding_dice,
    link,
    turn_dice,
)
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import PendingBattle, Standing, State
from rulebook.strategy.turn import BattlesFought, Input, OrdersClosed, step
from rulebook.strategy.view import View, views
from rulebook.terms import Tag
from rulebook.versions import RULES_VERSION


class Summary(Struct):
    seed: str
    turns: int
    winner: Tag | None
    reason: str
    standings: tuple[Standing, ...]
    battles: int
    refused_orders: int
    digest: str
    seconds: dict[str, float]


class Simulation:
    """It takes the server's own steps with the server's own keys, so its digests are the same."""

    def __init__(
        self,
        founders: Sequence[Founder],
        options: CampaignOptions,
        seed: str,
        keep_battles: bool = False,
        cadets: Collection[str] = (),
    ) -> None:
        self.seed, self.secret = seed, key_from_seed(seed)
        self.battles = self.refused_orders = 0
        self.seconds = dict.fromkeys(("rules", "admirals", "battles"), 0.0)
        self._log: list[CampaignStep] = []
        self._battle_logs: dict[str, BattleLog] = {}
        self._keeps_battles, self._cadets = keep_battles, cadets
        with self._timing("rules"):
            founding = Founding(options, tuple(founders)).with_stock()
            self.state, _ = begin(founding, founding_dice(self.secret))
            self._write_down(0, founding)

    @property
    def digest(self) -> str:
        return self._log[-1].digest if self._log else ""

    def export(self) -> CampaignExport:
        """It needs `keep_battles`."""
        return CampaignExport(
            version=FORMAT_VERSION,
            name=f"Simulation {self.seed}",
            commitments=[commitment(self.secret)],
            secrets=[self.secret.hex()],
            steps=self._log,
        )

    def run(self, on_turn: Callable[[State], object] = lambda state: None) -> Summary:
        while (result := self.state.result) is None:
            if self.state.phase == "orders":
                on_turn(self.state)
            self._step(self._orders() if self.state.phase == "orders" else self._outcomes())
        return Summary(
            seed=self.seed,
            turns=self.state.turn - 1,
            winner=result.winner,
            reason=result.reason,
            standings=result.standings,
            battles=self.battles,
            refused_orders=self.refused_orders,
            digest=self.digest,
            seconds={part: round(spent, 3) for part, spent in self.seconds.items()},
        )

    def _step(self, input: Input) -> None:
        with self._timing("rules"):
            turn = self.state.turn
            self.state, events = step(self.state, input, turn_dice(self.secret, turn))
            self._write_down(turn, input)
        self._note(events)

    def _note(self, events: list[Event]) -> None:
        self.refused_orders += sum(isinstance(event, Refused) for event in events)

    def _write_down(self, turn: int, input: Founding | Input) -> None:
        state = fingerprint(self.secret, self.state)
        logs, self._battle_logs = self._battle_logs, {}
        self._log.append(
            CampaignStep(
                turn=turn,
                rules=RULES_VERSION,
                secret=0,
                input=plain(input),
                battles=logs,
                state=state,
                digest=link(self.secret, self.digest, RULES_VERSION, input, state),
            )
        )

    def _orders(self) -> OrdersClosed:
        with self._timing("admirals"):
            playing = [tag for tag, faction in self.state.factions.items() if not faction.out]
            known = views(self.state)
            made = (each for tag in playing for each in overtures(known[tag], self._level(tag)))
            return OrdersClosed({tag: self._orders_of(known[tag]) for tag in playing}, tuple(made))

    def _level(self, tag: Tag) -> Level:
        return "cadet" if tag in self._cadets else "admiral"

    def _orders_of(self, known: View) -> str:
        return campaign_orders(known, self._level(known.faction.tag))

    def _fight(self, engagement: Engagement, dice: Dice) -> Record:
        return fight(engagement, dice)

    def _battles_that_end(self) -> list[PendingBattle]:
        return self.state.battles

    def _outcomes(self) -> BattlesFought:
        outcomes = {}
        with self._timing("battles"):
            for battle in self._battles_that_end():
                offered, key = battle.engagements(), battle_key(self.secret, battle.key)
                engagement = chosen_ground(offered)
                record = self._fight(engagement, KeyedDice(key))
                if self._keeps_battles:
                    steps = logged_steps(key, replayed_steps(engagement, key, [{}, *record.inputs]))
                    self._battle_logs[battle.key] = battle_log(engagement, steps)
                outcomes[battle.key] = record.outcome
                self.refused_orders += sum(isinstance(e, OrderRefused) for e in record.events)
        self.battles += len(outcomes)
        return BattlesFought(outcomes)

    @contextmanager
    def _timing(self, part: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        self.seconds[part] += time.perf_counter() - started


def computer_founders(count: int, races: Sequence[str]) -> list[Founder]:
    """The seats take the races in turn, and those of one race take its navies in turn."""
    if unknown := [race for race in races if race not in RACES]:
        raise BadInput(map(no_such_race, unknown))
    taken = [races[seat % len(races)] for seat in range(count)]
    ids = [usual_navy(taken[:seat].count(race), race).id for seat, race in enumerate(taken)]
    return founders_with(count, ids)


def founders_with(count: int, choices: Sequence[str | Navy]) -> list[Founder]:
    """The seats take the navies in turn. Each is as `Founder.navy` has it."""
    founders: dict[Tag, Founder] = {}
    for seat in range(count):
        tag, name = free_banner(founders)
        founders[tag] = Founder(tag, name, choices[seat % len(choices)])
    return list(founders.values())


def navies_named(names: Iterable[str], options: CampaignOptions) -> list[str | Navy]:
    """Each name is a stock navy's id, or else a file's path. Raises with the problems of all."""
    found: list[str | Navy] = []
    problems: list[str] = []
    for number, name in enumerate(map(str.strip, names), 1):
        try:
            is_stock = name.lower() in navies()
            found.append(name.lower() if is_stock else _navy_file(name, f"file {number}", options))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(dict.fromkeys(problems))
    return found


def _navy_file(path: str, id: str, options: CampaignOptions) -> Navy:
    if not (path and Path(path).exists()):
        stock = ", ".join(navies())
        raise BadInput(f'there is no navy or file "{path}"; use a navy file, or one of {stock}')
    with reading(path) as data:
        navy = read_navy(data)
        if objections := navy_objections(navy, options):
            raise BadInput(objections)
    return replace(navy, id=id)
