"""Deadlines at fixed weekly hours, such as "Mon 18:00, Thu 18:00", in a named time zone."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from players.time_zones import zone_named
from rulebook.errors import BadInput

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# A turn that opens just before a fixed hour is given until the one after.
MIN_NOTICE = timedelta(hours=12)
MAX_PER_WEEK = 14

_HOUR = re.compile(r"([a-z]{2,9}?)s?\.? (?:at )?(\d{1,2})(?:[:.](\d\d))? ?(am|pm)?")


def read_schedule(text: str) -> list[tuple[int, time]]:
    """Each hour's weekday and time. Empty text is no schedule."""
    parts = [" ".join(part.split()) for part in re.split(r"[,;]|\band\b", text.lower())]
    hours = sorted({_hour(part) for part in parts if part})
    if len(hours) > MAX_PER_WEEK:
        raise BadInput(f"A week can have {MAX_PER_WEEK} deadlines, and these are {len(hours)}.")
    return hours


def written(hours: list[tuple[int, time]]) -> str:
    return ", ".join(f"{DAYS[day][:3].title()} {at:%H:%M}" for day, at in hours)


def checked(text: str, zone: str) -> tuple[str, str]:
    """The hours and the time zone, as they are stored. Raises `BadInput`."""
    if (named := zone_named(zone)) is None:
        raise BadInput(f'"{zone[:60]}" is not a time zone. Write one such as Europe/London.')
    return written(read_schedule(text)), named


def next_deadline(schedule: str, zone: str, now: datetime) -> datetime:
    today = now.astimezone(ZoneInfo(zone)).date()
    days = [today + timedelta(days=ahead) for ahead in range(15)]
    moments = (
        datetime.combine(day, at, ZoneInfo(zone)).astimezone(UTC)
        for day in days
        for weekday, at in read_schedule(schedule)
        if day.weekday() == weekday
    )
    return min(moment for moment in moments if moment >= now + MIN_NOTICE)


def _hour(part: str) -> tuple[int, time]:
    found = _HOUR.fullmatch(part)
    days = [day for day, name in enumerate(DAYS) if found and name.startswith(found[1])]
    if found and days:
        hour, minute, half = int(found[2]), int(found[3] or 0), found[4]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return days[0], time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    raise BadInput(f'"{part[:30]}" is not a day and a time. Write them as in: Mon 18:00, Thu 18:00')
