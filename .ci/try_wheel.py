"""Build the wheel, install it in a new venv, and use it away from the checkout."""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path
from urllib.request import urlopen

ROOT = Path(__file__).resolve().parent.parent
PATHS = ["/healthz", "/", "/sign-in/", "/static/css/base.css", "/api/v1/schema/", "/api/v1/docs/"]
PATHS += ["/manual/rules/battle/", "/manual/img/map.png", "/manual/examples/play.py"]


def pip(*arguments: str | Path) -> None:
    quietly = ["-q", "--disable-pip-version-check"]
    subprocess.check_call([sys.executable, "-m", "pip", *quietly, *arguments])


def check_contents(wheel: Path) -> None:
    """Every committed file of the packages, templates and static files must be inside."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    target = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    places = {name: name for name in target["packages"]} | target["force-include"]
    tracked = subprocess.check_output(["git", "ls-files", *places], cwd=ROOT, text=True)
    parts = (name.partition("/") for name in tracked.splitlines())
    wanted = {f"{places[folder]}/{rest}" for folder, _, rest in parts}
    with zipfile.ZipFile(wheel) as archive:
        if absent := wanted - set(archive.namelist()):
            sys.exit(f"The wheel lacks {', '.join(sorted(absent))}")


def check_serving(command: Path, folder: Path) -> None:
    environment = os.environ | {"ADMIRALTY_DATA": str(folder / "data")}
    arguments: list[str | Path] = [command, "serve", "--port", "0"]
    with subprocess.Popen(
        arguments, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            ready = re.search(r"(http\S+)/ ", server.stdout.readline())
            if not ready:
                sys.exit("The installed server did not start.")
            for path in PATHS:
                with urlopen(ready[1] + path, timeout=600) as response:
                    print(response.status, path)
        finally:
            server.terminate()


def main(folder: Path) -> None:
    pip("wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    check_contents(wheel)
    subprocess.check_call([sys.executable, "-m", "venv", "--without-pip", folder / "venv"])
    pip("--python", folder / "venv/bin/python", "install", "--no-compile", wheel)
    check_serving(folder / "venv/bin/admiralty", folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
