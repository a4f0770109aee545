"""Carrying out one faction's orders on its own view (C5, steps 6 to 8).

The order check and the turn itself both call `plan`, so a forecast cannot differ from the turn,
and neither can depend on anything hidden.
"""
