"""What the star map plays back of a turn."""

from campaign.pages.map_marks import Playback, playback, sightings
from rulebook.strategy.report import events_for
from tests.rulebook.strategy.table import CRUISER, RIGEL, SCOUT, SOL, VEGA, Table


def test_c4_the_playback_has_its_own_jumps_and_only_the_place_where_others_were_met():
    table = Table()
    table.place("RED", "Line", SOL, CRUISER)
    table.place("BLU", "Raider", RIGEL, SCOUT)
    table.play("MOVE Line TO Vega", blu="MOVE Raider TO Vega")
    events = table.events
    assert sightings(table.view())[VEGA]["BLU"].picket
    assert not sightings(table.view("BLU"))[VEGA]["RED"].picket
    table.fight("RED")
    assert playback(table.view(), events_for("RED", events + table.events)) == Playback(
        jumps=[(SOL, VEGA)],
        retreats=[],
        met=[(VEGA, "BLU")],
        battles=[VEGA],
        taken=[VEGA],
        lost=[],
    )
