"""Check the modules of static/js with Biome and tsc, but for those that biome.json exempts.

Arguments go to Biome: `--write` has it format the modules, and mend what it safely can.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PROGRAMS = HERE / "node_modules/.bin"


def install() -> None:
    # No lock file: both are pinned, and each depends only on its own binaries of that version.
    options = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    if subprocess.call(["npm", "install", "--loglevel=error", *options], cwd=HERE):
        sys.exit("Could not install Biome and TypeScript; npm's reason is above.")


def exempt_modules() -> list[str]:
    patterns = json.loads((ROOT / "biome.json").read_text("utf-8"))["files"]["includes"]
    names = [pattern.removeprefix("!") for pattern in patterns if pattern.startswith("!")]
    if gone := [name for name in names if not (ROOT / name).is_file()]:
        sys.exit(f"biome.json exempts what is not a module: {', '.join(gone)}")
    return names


def biome_passes(arguments: list[str]) -> bool:
    options = ["--error-on-warnings", "--no-errors-on-unmatched", *arguments]
    return subprocess.call([PROGRAMS / "biome", "check", *options, "static/js"], cwd=ROOT) == 0


def tsc_passes(exempt: list[str]) -> bool:
    """tsc checks whatever is imported, so it gets a copy in which exempt modules opt out."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "static/js", Path(scratch, "static/js"))
        shutil.copy(HERE / "tsconfig.json", scratch)
        for name in exempt:
            Path(scratch, name).write_bytes(b"// @ts-nocheck\n" + (ROOT / name).read_bytes())
        return subprocess.call([PROGRAMS / "tsc"], cwd=scratch) == 0


def main(arguments: list[str]) -> None:
    exempt = exempt_modules()
    install()
    passed = {"Biome": biome_passes(arguments), "tsc": tsc_passes(exempt)}
    if failed := [name for name in passed if not passed[name]]:
        sys.exit(f"Faults were found by {' and '.join(failed)}.")
    checked = len(list((ROOT / "static/js").rglob("*.js"))) - len(exempt)
    print(f"Biome and tsc found no fault. Modules checked: {checked}. Exempt: {len(exempt)}.")


if __name__ == "__main__":
    main(sys.argv[1:])
