"""The two kinds of campaign. What differs in their rules is asked of `mode_of(options)`."""

from rulebook.strategy.modes.base import Mode
from rulebook.strategy.modes.resource import ResourceMode
from rulebook.strategy.modes.resource_free import ResourceFreeMode
from rulebook.strategy.options import CampaignOptions

_MODES: dict[str, Mode] = {"resource": ResourceMode(), "resource-free": ResourceFreeMode()}


def mode_of(options: CampaignOptions) -> Mode:
    return _MODES[options.mode]
