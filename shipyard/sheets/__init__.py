"""Ship sheets as standalone SVG: presentation attributes only, so mail and PDF draw them too."""

from backbone.svg import DARK, PRINT, Palette
from shipyard.sheets.displays import design_display
from shipyard.sheets.sheet import design_sheet, ship_sheet

__all__ = ["DARK", "PRINT", "Palette", "design_display", "design_sheet", "ship_sheet"]
