"""The game itself, as pure functions: no Django, no clock and no global random."""
