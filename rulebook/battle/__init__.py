"""The tabletop battle. `sequence` has the order of a turn, and `machine` plays it."""

from rulebook.battle import plugins

plugins.load()
