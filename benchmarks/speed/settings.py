"""The real settings, with the baselines' routes added."""

import os

from admiralty.settings import *  # noqa: F403
from admiralty.settings import EMBEDDED_CORES, INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.speed.bare"]
ROOT_URLCONF = "benchmarks.speed.bare.urls"
EMBEDDED_CORES = int(os.environ.get("BENCHMARK_CORES", EMBEDDED_CORES))
