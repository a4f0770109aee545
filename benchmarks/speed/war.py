"""Whole turns, from the last Ready to the last letter sent, against those of release 0.1.0."""

from contextlib import ExitStack
from typing import NamedTuple

from benchmarks.releases import THIS, Release, checkout_of
from benchmarks.rig import Rig
from benchmarks.speed.club import Club, Cost, club
from benchmarks.speed.tables import print_table

SEEDS = (0, 1, 2)
FIRST_TURNS, LONG_WAR, CROWDED_WAR = 10, 35, 5


class War(NamedTuple):
    turns: list[Cost]
    battles: int
    stored_megabytes: float

    def early(self, measure: str) -> float:
        return sum(getattr(turn, measure) for turn in self.turns[:FIRST_TURNS])

    @property
    def largest_mail(self) -> float:
        return max(letter.size for turn in self.turns for letter in turn.letters) / 1000


def measure(site: Rig) -> None:
    releases = (
        [THIS] if site.scaled else [checkout_of("0.1.0", "4d1737f", site.folder / "old"), THIS]
    )
    rows = []

    def compare(name: str, figures: list[float]) -> None:
        rows.append((name, *figures, *([] if site.scaled else [figures[1] / figures[0]])))

    for seed in SEEDS:
        turns = LONG_WAR if seed == SEEDS[0] else FIRST_TURNS
        wars = fight(site, releases, seed, factions=6, turns=turns)
        name = f"Seed {seed}, first {FIRST_TURNS} turns"
        compare(f"{name}: battles", [war.battles for war in wars])
        compare("… letters", [sum(len(t.letters) for t in w.turns[:FIRST_TURNS]) for w in wars])
        compare("… processor, s", [war.early("processor") for war in wars])
        compare("… wait, s", [war.early("wait") for war in wars])
        if turns == LONG_WAR:
            whole = [sum(turn.processor for turn in war.turns) for war in wars]
            compare(f"Seed {seed}, {turns} turns: processor, s", whole)
            compare("… longest wait, s", [max(turn.wait for turn in war.turns) for war in wars])
            compare("… stored, MB", [war.stored_megabytes for war in wars])
            compare("… largest mail, kB", [war.largest_mail for war in wars])
            compare("… memory, MB", [max(turn.megabytes for turn in war.turns) for war in wars])
    wars = fight(site, releases, SEEDS[0], factions=32, turns=CROWDED_WAR)
    compare(f"32 factions, {CROWDED_WAR} turns: processor, s", [w.early("processor") for w in wars])
    compare("… wait, s", [war.early("wait") for war in wars])
    compare("… stored, MB", [war.stored_megabytes for war in wars])
    compare("… largest mail, kB", [war.largest_mail for war in wars])
    compare("… memory, MB", [max(turn.megabytes for turn in war.turns) for war in wars])
    ratio = [] if site.scaled else ["Ratio"]
    print_table(("Measure", *(release.name for release in releases), *ratio), rows)


def fight(site: Rig, releases: list[Release], seed: int, factions: int, turns: int) -> list[War]:
    """Half of the seats are people's, who get mail. The computer fights every battle."""
    with ExitStack() as stack:
        clubs = [stack.enter_context(club(site, release)) for release in releases]
        for each in clubs:
            each.found(seed, factions, people=factions // 2)
            each.play_turn()  # Turn 0 only builds the first fleets.
        # The releases take turns, so that a busy spell on the machine slows both alike.
        costs = zip(*([each.play_turn() for each in clubs] for _ in range(turns)), strict=True)
        return [
            War(list(own), _early_battles(each), each.stored_bytes() / 1e6)
            for each, own in zip(clubs, costs, strict=True)
        ]


def _early_battles(played: Club) -> int:
    table = "campaign_campaignbattle" if played.release == THIS else "campaign_clash"
    return played.count(f"SELECT count(*) FROM {table} WHERE turn <= {FIRST_TURNS + 1}")
