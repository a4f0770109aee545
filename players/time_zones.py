"""The time zones that a player or a campaign may have."""

from functools import cache
from zoneinfo import available_timezones


@cache
def time_zones() -> list[tuple[str, str]]:
    """As the choices of a picker."""
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


def zone_named(typed: str) -> str | None:
    """Its proper name. Case does not matter, and a space will do for an underscore."""
    wanted = typed.strip().replace(" ", "_").casefold()
    return next((name for name, _ in time_zones() if name.casefold() == wanted), None)
