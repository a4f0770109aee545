"""The options that a campaign is played under. Forms, the API and the manual are made from them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rulebook.battle.model.options import BattleOptions
from rulebook.ships.limits import Limits
from rulebook.strategy.caps import CapTable
from rulebook.strategy.chart import Yields


def _about(title: str, description: str, least: int | None = None, most: int | None = None) -> Meta:
    return Meta(title=title, description=description, ge=least, le=most)


class TaskForceLimits(Limits, frozen=True, forbid_unknown_fields=True):
    points: Annotated[int, Meta(title="Points, fighters included", ge=500, le=5000)] = 2500
    capital_points: Annotated[int, Meta(title="Points of capital ships", ge=0, le=5000)] = 1200
    heavy_points: Annotated[int, Meta(title="Points of capitals and cruisers", ge=0, le=5000)] = (
        2000
    )
    ships: Annotated[int, Meta(title="Ships", ge=3, le=24)] = 12
    fighter_groups: Annotated[int, Meta(title="Fighter groups", ge=0, le=24)] = 8
    wombs: Annotated[int, Meta(title="Drone wombs", ge=0, le=24)] = 4


class CampaignOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    mode: Annotated[
        Literal["resource", "resource-free"],
        _about("Mode", "Resource-free: no RP or yards, and a new fleet every turn (C32)."),
    ] = "resource"
    max_turns: Annotated[
        int, _about("Turns", "After this many turns the greatest income wins (C11).", 1, 500)
    ] = 40
    order_time: Annotated[
        int, _about("Hours for orders", "The time allowed for each turn's orders (C7).", 1, 2160)
    ] = 168
    late: Annotated[
        Literal["vote", "auto", "wait"],
        _about(
            "When someone is late",
            "Vote: the turn runs when most ready players press on, or 72 hours after the"
            " deadline. Auto: it runs at the deadline. Wait: only the moderator can run it (C7).",
        ),
    ] = "vote"
    caretaker_after: Annotated[
        int,
        _about(
            "Missed turns allowed", "Then the computer plays until the player returns (C7).", 1, 40
        ),
    ] = 2
    systems_per_player: Annotated[
        int, _about("Systems per player", "Roughly how many the galaxy has for each (C3).", 4, 16)
    ] = 8
    starting_rp: Annotated[
        int, _about("Starting RP", "What each faction may spend on turn 0 (C6).", 100, 10_000)
    ] = 2500
    designs: Annotated[
        Literal["stock", "player"],
        _about("Ship designs", "Player: each faction may design its own, to a doctrine (C22)."),
    ] = "stock"
    design_approval: Annotated[
        bool,
        _about(
            "Approve designs",
            "With player designs: they wait for a moderator who has no seat (C22).",
        ),
    ] = False
    own_navies: Annotated[
        Literal["no", "yes", "approved"],
        _about(
            "Players bring navies",
            "Yes: a player may field their own, beside the stock ones and any that the moderator"
            " offers. Approved: it waits for a moderator who has no seat (C38).",
        ),
    ] = "no"
    navy_limits: Annotated[
        bool,
        _about(
            "Limits on navies",
            "Navies that are offered or brought keep to the limits on players' designs, which"
            " most published lists break (C38).",
        ),
    ] = False
    starting_yard: Annotated[
        bool, _about("Starting yard", "Each home system begins with a shipyard (C6).")
    ] = True
    starting_mothership: Annotated[
        bool, _about("Starting mothership", "Each faction begins with a mobile shipyard (C17).")
    ] = False
    charted: Annotated[
        bool, _about("Charted galaxy", "If off, a system's bodies are learned by visiting (C4).")
    ] = True
    publicity: Annotated[
        Literal["nothing", "rumours", "everything"],
        _about(
            "Public news",
            "What the gazette and standings tell. Nothing: only what players write. Rumours: late,"
            " rounded, and with no places. Everything: each battle and conquest at once (C40).",
        ),
    ] = "rumours"
    rumour_delay: Annotated[
        int, _about("Age of rumours", "How many turns a rumour takes to be printed (C40).", 1, 10)
    ] = 2
    jump_range: Annotated[
        int, _about("Jump range", "How many hexes a fleet moves in a turn (C8).", 2, 6)
    ] = 3
    deep_space: Annotated[
        bool, _about("Deep space", "Fleets may end a move in an empty hex (C9).")
    ] = True
    lost_chance: Annotated[
        Annotated[float, Meta(ge=0, le=1)] | None,
        _about(
            "Chance of being lost",
            "For a fleet that jumps into an empty hex. Blank is 0, or 1/6 if resource-free (C9).",
        ),
    ] = None
    comms_blackout: Annotated[
        bool, _about("Signals blackout", "A fleet in an empty hex takes no new orders (C9).")
    ] = False
    garrisons: Annotated[
        bool, _about("Garrisons", "A system with no warship or base in it falls neutral (C10).")
    ] = True
    yard_cost: Annotated[
        int, _about("Yard cost", "The price of a new shipyard, in RP (C15).", 0, 10_000)
    ] = 300
    yards_need_mothership: Annotated[
        bool, _about("Yards need a mothership", "Only a mothership can build a yard (C15).")
    ] = False
    base_cap: Annotated[
        int, _about("Base cap", "The most points of bases in one system (C16).", 0, 10_000)
    ] = 1200
    lasting_damage: Annotated[
        bool, _about("Lasting damage", "Only a yard or mothership mends damage (C19).")
    ] = False
    auxiliaries: Annotated[
        bool,
        _about("Auxiliaries", "Reloading needs a yard, a mothership or an auxiliary (C20)."),
    ] = True
    battles: Annotated[
        Literal["choice", "command", "auto", "tabletop"],
        _about(
            "Who fights battles",
            "Choice: each side says whether to command, use miniatures or leave it to the computer."
            " Command: players give the orders, turn by turn. Auto: the computer fights them all."
            " Tabletop: miniatures wherever every side is human (C26).",
        ),
    ] = "choice"
    choice_time: Annotated[
        int,
        _about("Hours to choose", "After this, silence before a battle means auto (C26).", 0, 720),
    ] = 48
    battle_turn_time: Annotated[
        int, _about("Hours for a battle turn", "Then the computer plays it for you (C7).", 1, 720)
    ] = 24
    battle_limit: Annotated[
        int, _about("Days for a battle", "Then the computer finishes it (C26).", 1, 365)
    ] = 28
    skip_small_battles: Annotated[
        bool,
        _about("Skip small battles", "The computer fights tiny or hopeless ones at once (C26)."),
    ] = True
    battles_hold: Annotated[
        Literal["campaign", "system"],
        _about(
            "A battle holds up",
            "Campaign: no turn opens until every battle is over. System: only its own system"
            " waits, and the other turns are played on time (C42).",
        ),
    ] = "campaign"
    hold_turns: Annotated[
        int,
        _about(
            "Turns for a battle",
            "If a battle holds up only its system, the computer finishes it after this many (C42).",
            1,
            12,
        ),
    ] = 3
    battles_by_hand: Annotated[
        Annotated[int, Meta(ge=1, le=20)] | None,
        _about(
            "Battles by hand",
            "The most that a player fights in a turn, largest first. The computer fights the rest."
            " Blank is no limit (C43).",
        ),
    ] = None
    bargains: Annotated[
        bool,
        _about(
            "Bargains",
            "Factions may trade RP, ships, systems and maps, and make binding truces (C46).",
        ),
    ] = False
    alliances: Annotated[
        bool, _about("Alliances", "Two factions may become a team in play, and win together (C46).")
    ] = False
    scrap_pays: Annotated[
        int, _about("Scrap pays", "The share of a ship's points, in per cent (C14).", 0, 100)
    ] = 100
    prizes_pay: Annotated[
        int,
        _about("Prizes pay", "The same for a captured ship that is scrapped (C14).", 0, 100),
    ] = 100
    wrecks_pay: Annotated[
        int,
        _about("Wrecks pay", "The share of a battlefield's salvage, in per cent (C47).", 0, 100),
    ] = 100
    relief: Annotated[
        int,
        _about(
            "Emergency reinforcements",
            "The most points of ships that a faction far behind gets every third turn (C47).",
            0,
            2500,
        ),
    ] = 0
    relief_below: Annotated[
        int,
        _about(
            "Far behind is",
            "An income under this share, in per cent, of an even split of the galaxy (C47).",
            10,
            100,
        ),
    ] = 50
    victory_share: Annotated[
        Annotated[int, Meta(ge=20, le=100)] | None,
        _about(
            "Winning share",
            "A faction wins early by holding this share of all income, in per cent. Everyone is"
            " warned. Blank is no such victory (C48).",
        ),
    ] = None
    victory_turns: Annotated[
        int, _about("Turns to hold it", "How long the winning share must be held (C48).", 1, 20)
    ] = 3
    fleet_caps: Annotated[
        bool,
        _about("Fleet caps", "A task force keeps to the caps for its points, as below (C31)."),
    ] = False
    battle: Annotated[BattleOptions, Meta(title="Battles")] = BattleOptions()
    task_force: Annotated[
        TaskForceLimits,
        _about("Task-force limits", "The most that a faction may have in one hex (C18)."),
    ] = TaskForceLimits()
    yields: Annotated[Yields, _about("Yields", "The RP that each body brings a turn (C2).")] = (
        Yields()
    )
    caps: CapTable = CapTable()

    @property
    def resource_free(self) -> bool:
        """For what cannot ask `modes.mode_of`: templates, stored results and the view."""
        return self.mode == "resource-free"
