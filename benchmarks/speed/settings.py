"""The real settings, with the baselines' routes added."""

import os

from admiralty.settings import *  # noqa: F403
from admiralty.settings import INSTALLED_APPS, WORKER_THREADS

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.speed.bare"]
ROOT_URLCONF = "benchmarks.speed.bare.urls"
WORKER_THREADS = int(os.environ.get("BENCHMARK_WORKER_THREADS", WORKER_THREADS))
