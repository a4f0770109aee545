"""Checkouts of earlier releases, to measure this one against."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig import ROOT


class Release(NamedTuple):
    name: str
    root: Path
    python: str


THIS = Release("This checkout", ROOT, sys.executable)


def checkout_of(name: str, commit: str, folder: Path) -> Release:
    """With its own requirements, which its `run` installs."""
    if not folder.exists():
        folder.mkdir()
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    embedded = os.environ | {"DATABASE_URL": "", "REDIS_URL": ""}
    subprocess.run(
        [sys.executable, "run", "--version"],
        cwd=folder,
        env=embedded,
        capture_output=True,
        check=True,
    )
    return Release(name, folder, str(folder / ".venv" / "bin" / "python"))
