"""The versions of the rules: what each changed, and how stored JSON moves forward to it.

Old rules are not kept. Add a version whenever the same inputs would come to a different state, if
only by a new field, and never edit one that has been released.
"""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from msgspec import Struct

Document = Literal[
    "campaign options",
    "campaign input",
    "campaign state",
    "campaign view",
    "campaign events",
    "chart",
    "endowment",
    "design",
    "navy",
    "fleet list",
    "engagements",
    "battle state",
    "battle events",
    "outcome",
    "table result",
    "matchup",
    "proposed change",
]
"""The kinds of stored JSON. A column says which it holds, as `struct_field(…, document=…)`."""

Upgrade = Callable[[Any], Any]
"""From one document's JSON in the version before to its JSON in this one. It uses no Struct, since
those go on changing, and it may change its argument. A new field with a default needs none."""


class Version(Struct, frozen=True, kw_only=True):
    campaign: tuple[str, ...] = ()  # sentences that tell players what changed in campaigns
    battle: tuple[str, ...] = ()  # and in battles
    upgrades: Mapping[Document, Upgrade] = {}


def _keep_the_fog(document: Any) -> Any:
    """Its players never agreed to public news (C40). Of the inputs, only a founding has options."""
    if "options" in document:
        document["options"] = _options_with_fog(document["options"])
    return document


def _options_with_fog(options: Any) -> Any:
    return options | {"publicity": "nothing"}


VERSIONS = {
    1: Version(),
    2: Version(
        campaign=(
            "When the last rival resigns, the campaign is won at once (C11).",
            "A new player who takes over a resigned faction can win (C11).",
            "A design that is refused, or that a ship you build rules out, is set aside for you to"
            " change. Ships that are picked for you spare designs that await approval (C22).",
        ),
    ),
    3: Version(
        campaign=(
            "A merchant with an ADFC, or with any weapon but its race's lightest gun, counts as a"
            " warship. Those already built stay, but the newest keep out of battle while their"
            " task force is over its limits (C12, C18).",
            "Standing orders can look after rally points, builds, reinforcements, pickets, rearming"
            " and scouting, or hand a fleet to the computer (C37).",
            "MOVE, HOLD and TRANSFER can name ships that are built in the same turn (C13).",
            "Of two orders that move or hold the same fleet, the one written last stands, even if"
            " it names the ships by id (C8).",
            "A new campaign may be played with navies that are offered or brought (C38).",
            "The computer weighs a truce before it accepts one, remembers a broken one, and may"
            " offer one, or end one with a turn's notice (C39).",
            "The caretaker takes empty systems beside those of its faction (C7).",
        ),
        battle=(
            "Running away no longer wins the field. Only armed warships, motherships and bases"
            " that still contest it count, and you are told who would hold it now (C30).",
            "An order for one ship wins over an order for its fleet, or for all. CANCEL takes an"
            " order back.",
            "A shot that USE aims is refused once ships have moved, if it cannot bear.",
            "GUARD says what point defence fires at first, and RESERVE keeps class-1 beams and the"
            " like for ships or for defence (B43, B44).",
            "A change of course alone no longer bars aft fire (B23).",
            "Fighters, leeches and missiles go round worlds and asteroids, and nothing fires"
            " through one (P5). Fighters that have landed may LIFT (P11).",
            "A ship that crosses a gas giant's edge with less thrust than the band is lost (P12).",
            "Damage control parties go against Splaarg leeches only under REPAIR … LEECHES (Z7).",
            "A nova disc is 3 MU across, and a ship must go one turn in three with none (Z8).",
            "A slingshot may name its side, and so turn by up to 12 points (Z14).",
            "While you deploy, DOCK starts a ship in a tender's bay (C27).",
        ),
    ),
    4: Version(
        campaign=(
            "Ships and systems have records, and a gazette prints what players PUBLISH. This"
            " campaign keeps its full fog until it is over (C40, C41).",
        ),
        upgrades={
            "campaign options": _options_with_fog,
            "campaign input": _keep_the_fog,
            "campaign state": _keep_the_fog,
            "campaign view": _keep_the_fog,
        },
    ),
    5: Version(
        campaign=(
            "SKIP BATTLES UNDER says how large a battle must be before you are asked (C43).",
            "A faction can join late, or come back once it is out. A moderator who plays can put"
            " that, a new length, a handicap or a rollback to the other players (C44, C45).",
        ),
    ),
}

RULES_VERSION = max(VERSIONS)
"""Stored with every step."""


def _after(since: int) -> list[Version]:
    return [version for number, version in VERSIONS.items() if number > since]


def changes(since: int) -> list[str]:
    return [words for version in _after(since) for words in (*version.campaign, *version.battle)]


def battle_changes(since: int, until: int) -> list[str]:
    return [words for number in range(since + 1, until + 1) for words in VERSIONS[number].battle]


def upgrades_of(document: Document, since: int) -> list[Upgrade]:
    return [each.upgrades[document] for each in _after(since) if document in each.upgrades]


def upgraded(document: Document, value: Any, since: int) -> Any:
    """JSON of version `since`, in the present shape. `value` itself may be changed."""
    for upgrade in upgrades_of(document, since):
        value = upgrade(value)
    return value
