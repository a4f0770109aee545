"""How fast a campaign goes and how long it lasts, for someone who is asked to join it."""

from campaign.schedule import read_schedule
from rulebook.battle.model.events import counted
from rulebook.strategy.options import CampaignOptions

# In hours.
_DAY = 24
_WEEK = 7 * _DAY
_YEAR = 365.25 * _DAY
_UNITS = {"year": _YEAR, "month": _YEAR / 12, "week": _WEEK, "day": _DAY, "hour": 1}
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def pace_in_words(options: CampaignOptions, schedule: str, time_zone: str) -> str:
    """Such as "30 turns, a week for each: about seven months." Each turn is given its full time."""
    if schedule:
        hours = _WEEK / len(read_schedule(schedule))
        each = f"due each week at {schedule} ({time_zone})"
    else:
        hours, each = options.order_time, f"{_exactly(options.order_time)} for each"
    words = (
        f"{counted(options.max_turns, 'turn')}, {each}: about {_roughly(options.max_turns * hours)}"
    )
    if options.battles != "auto" and options.battles_hold == "campaign":
        words += ", plus the time that battles take"
    return f"{words}."


def _exactly(hours: int) -> str:
    unit = next(unit for unit in ("week", "day", "hour") if hours % _UNITS[unit] == 0)
    return _so_many(round(hours / _UNITS[unit]), unit)


def _roughly(hours: float) -> str:
    """In the largest unit that it has two of, or exactly one."""
    fitting = (unit for unit, size in _UNITS.items() if hours >= 2 * size or hours == size)
    unit = next(fitting, "hour")
    return _so_many(round(hours / _UNITS[unit]), unit)


def _so_many(number: int, unit: str) -> str:
    if number == 1:
        return "an hour" if unit == "hour" else f"a {unit}"
    return f"{_NUMBERS[number - 2] if number <= 10 else number} {unit}s"
