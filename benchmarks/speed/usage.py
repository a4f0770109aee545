"""What some processes and all their descendants have used, as Linux counts it."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path


def processor_seconds(roots: Iterable[int]) -> float:
    """With those of children that have ended."""
    ticks = sum(int(tick) for fields in _family(roots).values() for tick in fields[11:15])
    return ticks / os.sysconf("SC_CLK_TCK")


def megabytes(roots: Iterable[int]) -> float:
    """Of memory at this moment. What several of them share is counted once."""
    total = 0
    for pid in _family(roots):
        with suppress(OSError):
            rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
            total += sum(map(int, re.findall(r"(?m)^Pss: +(\d+)", rollup)))
    return total * 1024 / 1e6


def _family(roots: Iterable[int]) -> dict[int, list[str]]:
    """The fields of each one's `stat`, from its state onward."""
    everyone = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            everyone[int(stat.parent.name)] = stat.read_text().rpartition(")")[2].split()
    family = list(roots)
    for parent in family:
        family += [pid for pid, fields in everyone.items() if int(fields[1]) == parent]
    return {pid: everyone[pid] for pid in family if pid in everyone}
