"""Every library that we import is pinned, and what we patch in one is still there."""

import pkgutil
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OPTIONAL = {"boto3", "botocore"}  # for Amazon SES, whose host installs them


def canonical(name):
    return re.sub(r"[-_.]+", "-", name).lower()


def test_every_library_that_the_product_imports_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    ours = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    imported = {
        name
        for package in ours
        for file in (ROOT / package).rglob("*.py")
        for name in re.findall(
            r"(?m)^ *(?:from (?=\S+ import )|import (?=\S+$))(\w+)", file.read_text("utf-8")
        )
    }
    libraries = imported - {*ours, *sys.stdlib_module_names, *OPTIONAL}
    pins = re.findall(
        r"(?m)^([\w.-]+)(?:\[.*\])?==", (ROOT / "requirements.txt").read_text("utf-8")
    )
    pinned, providers = set(map(canonical, pins)), packages_distributions()
    assert "django" in libraries
    assert {
        name for name in libraries if pinned.isdisjoint(map(canonical, providers[name]))
    } == set()


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        ("aiosmtpd.smtp:SMTP", "_set_post_data_state"),
        ("celery.app.task:Task", "before_start"),
        ("channels.layers:InMemoryChannelLayer", "_clean_expired"),
        ("fpdf:FPDF", "_out"),
        ("kombu.transport.virtual:QoS", "restore_at_shutdown"),
    ],
)
def test_what_we_patch_still_exists(owner, name):
    """Were a new version to rename one, our patch would do nothing and raise nothing."""
    assert hasattr(pkgutil.resolve_name(owner), name)
