"""The `admiralty` command in a process of its own, forked from one that has imported the libraries.

Imports are most of a command's start. Settings, apps and database are still the command's own.
As in the tests' own process, dice are seeded, hashing is quick and SQLite does not sync.
"""

import gc
import multiprocessing
import os
import secrets
import subprocess
import sys
from importlib import import_module

from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connections
from django.db.backends.signals import connection_created

from tests.support.luck import SeededTokenBytes

PRELOADED = "tests.support.preloaded"


class Forked:
    """As much of `Popen` as the tests use. Output is appended to the files that are named."""

    def __init__(self, arguments, *, cwd, env, stdout, stderr):
        can_fork = "forkserver" in multiprocessing.get_all_start_methods()
        context = multiprocessing.get_context("forkserver" if can_fork else "spawn")
        context.set_forkserver_preload([PRELOADED])
        self._process = context.Process(target=_run, args=(arguments, cwd, env, stdout, stderr))
        self._process.start()
        self.args, self.pid = arguments, self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


def _run(arguments, cwd, env, stdout, stderr):
    import_module(PRELOADED)  # The fork server would say nothing if it had failed to.
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for descriptor, path in ((1, stdout), (2, stderr)):
        with path.open("ab") as file:
            os.dup2(file.fileno(), descriptor)
    sys.argv = ["admiralty", *arguments]
    secrets.token_bytes = SeededTokenBytes()
    collect_garbage_seldom()
    PBKDF2PasswordHasher.iterations = 1000
    connection_created.connect(_skip_fsync)

    from admiralty.cli import main

    try:
        main()
    finally:
        # A fork ends without Python's tidying up, and SQLite must fold its log into the database.
        if settings.configured:
            connections.close_all()


def _skip_fsync(connection, **_):
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA synchronous=OFF")


def collect_garbage_seldom():
    """At Python's own threshold of 700, the collector takes a tenth of the tests' time."""
    gc.set_threshold(50_000)
