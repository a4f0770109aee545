"""The sequence of play (B5): all that happens in a battle, in the order that it happens.

Each line is a slot, which one function fills: search for the slot's name to find it. `machine`
runs the phases as they stand here, and stops wherever the battle gets its result. Moving a line
changes the dice, and so needs a new RULES_VERSION.
"""

from enum import Enum, IntEnum, auto


class Slot(Enum):
    """A place in an order. The members of each subclass act from top to bottom."""


class Phase(Slot):
    @classmethod
    def label(cls) -> str:
        """As events give it."""
        return cls.__name__.removesuffix("Phase").lower()


class SetUpPhase(Phase):
    """Once: the table is laid out (C27, C28)."""

    SAUCERS_TAKE_THEIR_FIGURES = auto()
    TABLE_IS_LAID_OUT = auto()
    BELT_IS_LAID_OUT = auto()
    GIANT_IS_LAID_OUT = auto()
    WORLD_IS_LAID_OUT = auto()
    SITED_TERRAIN_IS_LAID_OUT = auto()
    BATTLEZONE_IS_ROLLED = auto()
    WOMBS_ARE_FILLED = auto()
    FIGHTER_GROUPS_ARE_READIED = auto()
    DISGUISES_ARE_PUT_ON = auto()
    DISTANT_SHIPS_ARE_NOTED = auto()


class DeploymentPhase(Phase):
    """Once, after the sides have said where they deploy (C27)."""

    SIDES_PLACE_ASTEROIDS = auto()
    PULSERS_ARE_TUNED = auto()
    SPARE_DRONES_ARE_LEFT_OUT = auto()
    BASES_ENTER_ORBIT = auto()
    BASES_ARE_GROUNDED = auto()
    PASSENGERS_GO_ABOARD = auto()
    SHIPS_DEPLOY = auto()
    GIANT_GETS_ITS_EDGES = auto()
    DOCKED_SHIPS_FOLLOW = auto()
    FIGHTERS_LAUNCH = auto()
    PASSIVE_SENSORS_LOOK = auto()
    BELT_FOLLOWS_THE_SHIPS = auto()


class StartPhase(Phase):
    """Each turn, before the sides are asked for orders."""

    TURN_BEGINS = auto()
    MEETINGS_WITH_TERRAIN_ARE_FORGOTTEN = auto()
    RADIATION_FADES = auto()
    NOVA_DISCS_SPIN_DOWN = auto()
    # Gravity pulls, and hazards act.
    BLACK_HOLE_PULLS = auto()
    GRAVITY_PULLS = auto()
    LIVING_SHIPS_WEIGH_A_JUMP = auto()
    DOCKED_SAUCERS_POOL_DRIVES = auto()
    COMETS_MOVE = auto()
    STRAY_BODIES_MOVE = auto()
    SUPERNOVA_STRIKES = auto()
    SOLAR_FLARES_STRIKE = auto()
    CLOAKED_PLOTS_ARE_UNSEALED = auto()
    RADIATION_STRIKES = auto()
    MUTINEERS_PLOT_THEIR_ESCAPE = auto()
    ALIEN_RAIDER_ATTACKS = auto()
    WARP_BEAST_RAMPAGES = auto()
    # The table is made ready for orders.
    SCREEN_NODES_FADE = auto()
    CLINGING_MARKERS_FOLLOW = auto()
    BATTLE_ENDS_IF_HAZARDS_DECIDED_IT = auto()
    STANDING_ORDERS_LAPSE = auto()


class OrdersPhase(Phase):
    """Phase 1: the sides' orders take effect."""

    CEASEFIRE_IS_AGREED = auto()
    SHIPS_STRIKE_THEIR_COLOURS = auto()
    PULSERS_ARE_TUNED = auto()
    SHIPS_CLOAK = auto()
    DOCKED_SAUCERS_SHARE_A_CLOAK = auto()
    ORDERS_ARE_DECLARED = auto()
    SHIPS_SHUT_DOWN = auto()
    DOCKED_SAUCERS_POOL_DRIVES = auto()
    SCREEN_NODES_ARE_LIT = auto()
    RETRO_ROCKETS_TAKE_THEIR_PLOTS = auto()


class InitiativePhase(Phase):
    """Phase 2 (B6)."""

    INITIATIVE_IS_ROLLED = auto()


class FightersPhase(Phase):
    """Phase 3: fighters move, before ships do."""

    FIGHTERS_LAUNCH = auto()
    FIGHTERS_LIFT_OFF = auto()
    FIGHTERS_MOVE = auto()
    ELECTRO_LEECHES_HUNT = auto()
    FIGHTERS_LAND_ON_WORLDS = auto()


class OrdnancePhase(Phase):
    """Phase 4: ordnance is launched."""

    SALVOS_LAUNCH = auto()
    PLASMA_BOLTS_LAUNCH = auto()
    HEAVY_MISSILES_LAUNCH_AND_FLY = auto()
    ELECTRO_LEECHES_LAUNCH = auto()
    SMALL_CRAFT_CROSS_TERRAIN = auto()


class MovementPhase(Phase):
    """Phase 5: all ships move at once. At the two-step pace, the sides are then asked again."""

    # Before ships move.
    VELOCITIES_ARE_NOTED = auto()
    TRACKS_ARE_EXTENDED = auto()
    RETRO_ROCKETS_PUSH_ROCKS = auto()
    TERRAIN_DRIFTS = auto()
    INFRABALLS_ARE_HELD_OUT = auto()
    NOVA_DISCS_SPIN_UP = auto()
    RETRO_ROCKETS_PUSH_SHIPS = auto()
    # The move itself.
    SHIPS_MOVE = auto()
    STRUCK_SHIPS_DRIFT = auto()
    JUMPING_SHIPS_RUN_UP = auto()
    DOCKED_SHIPS_FOLLOW = auto()
    INFRABALLS_CRASH_DOWN = auto()
    LANDINGS_ARE_NOTED = auto()
    # What ships meet, and leave, along their paths.
    SHIPS_MEET_TERRAIN = auto()
    SAUCERS_DOCK = auto()
    SHIPS_SKIM_ATMOSPHERES = auto()
    MINES_ARE_LAID = auto()
    DOCKED_SAUCERS_POOL_DRIVES = auto()
    SHIPS_SLINGSHOT = auto()
    MINES_GO_OFF = auto()
    CLOUDS_CORRODE = auto()
    CLOUDS_ARE_DROPPED = auto()
    ELECTROMAGNOMINES_ARE_LAID_AND_LURK = auto()
    NOVA_DISCS_BURN = auto()
    # Jumps, in and out.
    SHIPS_JUMP_OUT = auto()
    SHIPS_JUMP_IN = auto()
    DOCKED_SHIPS_FOLLOW_JUMPS = auto()
    SHIPS_MEET_TERRAIN_AFTER_JUMPS = auto()
    # Where ships have ended.
    SHIPS_DOCK_AND_LEAVE_TENDERS = auto()
    SHARED_CLOAKS_ARE_STRAINED = auto()
    CLOAKS_COUNT_DOWN = auto()
    SHARED_CLOAKS_LAPSE = auto()
    SHIPS_RAM = auto()
    SHIPS_CROSS_THE_TABLES_EDGE = auto()
    FIGHTER_SCREENS_FOLLOW = auto()
    CLINGING_MARKERS_FOLLOW = auto()
    SMALL_CRAFT_CROSS_TERRAIN = auto()
    PASSIVE_SENSORS_LOOK = auto()
    ACTIVE_SENSORS_SCAN = auto()
    LEECH_PODS_FOLLOW = auto()
    MOVES_ARE_JUDGED = auto()


class AllocationPhase(Phase):
    """Phase 6: missiles and fighters find their targets."""

    SHIPS_STRIKE_THEIR_COLOURS = auto()
    FIGHTERS_MAKE_SECONDARY_MOVES = auto()
    FIGHTERS_LAND_ON_WORLDS = auto()
    SMALL_CRAFT_CROSS_TERRAIN = auto()
    ELECTRO_LEECHES_POUNCE = auto()
    HEAVY_MISSILES_PICK_TARGETS = auto()
    SALVOS_PICK_TARGETS = auto()
    FIGHTERS_DECLARE_ATTACKS = auto()
    SCREENS_MEET_ATTACKERS = auto()
    CARRIERS_RECOVER_FIGHTERS = auto()
    CARRIERS_SCRAMBLE = auto()


class DefencePhase(Phase):
    """Phase 7: fighters and point defence fire at what is coming in."""

    FIGHTERS_DOGFIGHT = auto()
    FIGHTERS_FIRE_AT_FIGHTERS = auto()
    FIGHTERS_FIRE_AT_MISSILES = auto()
    FIGHTERS_FIRE_AT_PLASMA_BOLTS = auto()
    POINT_DEFENCE_FIRES = auto()
    FIGHTERS_ROLL_FOR_MORALE = auto()


class StrikesPhase(Phase):
    """Phase 8: what got through hits, as one attack on each ship (B35)."""

    PLASMA_BOLTS_BURST = auto()
    SALVOS_HIT = auto()
    HEAVY_MISSILES_HIT = auto()
    ELECTRO_LEECHES_ATTACH = auto()
    DEADFALL_TORPEDOES_RUN = auto()
    MINEFIELDS_HUNT = auto()
    FIGHTERS_ATTACK = auto()
    THRESHOLDS_ARE_CHECKED = auto()


class FirePhase(Phase):
    """Phase 9: ships fire one at a time, the sides taking turns (B7)."""

    EARLIER_NOVAS_SWEEP_ON = auto()
    NEEDLE_BEAMS_FIRE_AT_LEECHES = auto()
    RETRO_ROCKETS_ARE_FIRED_AT_ROCKS = auto()
    SHIPS_FIRE = auto()
    FIGHTERS_ATTACK_SHIPS_THAT_HELD_FIRE = auto()
    LATE_SCRAMBLERS_DOGFIGHT = auto()
    ATTACKERS_ARE_NOTED = auto()


class BoardingPhase(Phase):
    """Boarding (X1). A deck assault is fought to its end before the turn goes on."""

    BOARDERS_GRAPPLE = auto()


class EndPhase(Phase):
    """Phase 10: repairs, and the end of the turn."""

    # Repairs, and damage that goes on.
    LEECH_PODS_FEED = auto()
    DAMAGE_CONTROL_WORKS = auto()
    LIVING_SHIPS_HEAL = auto()
    DRONES_GROW = auto()
    ELECTRO_LEECHES_FEED = auto()
    ELECTROMAGNOMINES_TICK = auto()
    CORE_SYSTEMS_COUNT_DOWN = auto()
    FIRES_BURN = auto()
    # Systems are made ready, and ships come and go.
    DOCKED_SAUCERS_PASS_SHOTS = auto()
    WAVE_GUNS_CHARGE = auto()
    GRAVITY_PULLS = auto()
    FTL_DRIVES_CHARGE = auto()
    SHIPS_CAST_OFF = auto()
    SAUCERS_UNDOCK = auto()
    SHIPS_RETURN_TO_THE_TABLE = auto()
    BOLT_LAUNCHERS_RECHARGE = auto()
    SHIPS_BREAK_OFF = auto()
    MUTINEERS_GET_AWAY = auto()
    # The table is tidied.
    FIGHTERS_END_THEIR_TURN = auto()
    CLINGING_MARKERS_FOLLOW = auto()
    NOVA_DISCS_COUNT_THEIR_TURNS = auto()
    DEBRIS_DISPERSES = auto()
    BELT_FOLLOWS_THE_SHIPS = auto()
    SHARED_CLOAKS_LAPSE = auto()
    CLOAKED_SIDES_GO_BLIND = auto()
    SPINNING_NOVAS_CHOOSE_BEARINGS = auto()
    ONE_TURN_EFFECTS_ARE_CLEARED = auto()
    SPINNING_NOVAS_ARE_LAID = auto()
    DOCKED_SAUCERS_POOL_DRIVES = auto()
    BATTLE_ENDS_IF_IT_IS_OVER = auto()


MOVING = (OrdersPhase, InitiativePhase, FightersPhase, OrdnancePhase, MovementPhase)
FIGHTING = (AllocationPhase, DefencePhase, StrikesPhase, FirePhase, BoardingPhase)
PHASES = (SetUpPhase, DeploymentPhase, StartPhase, *MOVING, *FIGHTING, EndPhase)


# The rest are not phases. Each is what follows, there and then, from something in a phase.


class ShipsTurnToFire(Slot):
    """In `SHIPS_FIRE`, before a ship's guns. The first special weapon to fire ends the list."""

    ELECTROMAGNOMINE = auto()
    SPINNING_NOVA = auto()
    NOVA_CANNON = auto()
    WAVE_GUN = auto()
    BLOCKED_FIRE_IS_REPORTED = auto()


class LockingOn(Slot):
    """Before each volley. One that fails stops it."""

    THROUGH_DUST = auto()
    AGAINST_THE_SUN = auto()


class VolleyRolled(Slot):
    """After a volley's dice, and before its damage is marked."""

    BRACED_SHIPS_DO_HALF = auto()
    RETRO_ROCKETS_CLAMP_ON = auto()
    REFLEX_FIELDS_REFLECT = auto()
    LEECH_PODS_TAKE_HOLD = auto()


class RowsLost(Slot):
    """After a threshold check (B35)."""

    GENERATORS_ARE_LOST = auto()
    THRUSTERS_ARE_SHAKEN = auto()
    HOLDS_ARE_LOST = auto()
    CREW_MAY_STRIKE = auto()


class ShipDestroyed(Slot):
    """When a ship is destroyed (B33)."""

    SHIPS_IN_ITS_BAYS_DIE = auto()
    LEECH_PODS_DIE = auto()
    DOCKED_SAUCERS_PART = auto()
    CLINGING_MARKERS_DIE = auto()
    CLOAK_MARKER_IS_CLEARED = auto()
    FIGHTERS_ABOARD_DIE = auto()


class ShipStandsDown(Slot):
    """When a ship strikes or is taken (X16, X18)."""

    DOCKED_SAUCERS_PART = auto()
    DOCKED_SHIPS_ARE_CUT_LOOSE = auto()
    CLOAK_IS_GIVEN_UP = auto()


class CrewDuties(Slot):
    """In `DAMAGE_CONTROL_WORKS`, after ordered and pressing repairs and before the rest."""

    LEECH_PODS_ARE_PURGED = auto()


class BattleOver(Slot):
    """Once the result is known, at whatever point of the turn (C30)."""

    SHIPS_DECLOAK = auto()
    BLACK_HOLE_TAKES_THE_FEEBLE = auto()
    SHIPS_COME_OUT_OF_THE_WARP = auto()
    GIANT_TAKES_THE_HELPLESS = auto()
    GROUNDED_PILOTS_ARE_PICKED_UP = auto()
    DRONES_ARE_REABSORBED = auto()
    PRIZES_ARE_AWARDED = auto()
    FIGHTERS_ARE_GATHERED = auto()
    LEECH_PODS_DIE_OFF = auto()
    FIRES_GO_OUT = auto()


class VettingOrder(IntEnum):
    """The order in which a side's orders are checked, and within each kind as they were written.

    So a launch is judged against the plot, wherever the two stand.
    """

    HELM = auto()
    LEAVING = auto()
    SHUTDOWN = auto()
    USE = auto()
    POWER = auto()
    PLOT = auto()
    SWING = auto()
    MANOEUVRE = auto()
    OTHER = auto()
    LAUNCH_AND_DOCK = auto()
    GROW = auto()
