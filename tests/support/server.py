"""The real `serve` in a subprocess, with a data folder and a database of its own."""

import atexit
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
import redis
from django.conf import settings

from tests.support.forks import Forked

ROOT = Path(__file__).resolve().parents[2]
# For `command=`, where the start of Python itself matters. With none, a process is `Forked`.
ADMIRALTY = [sys.executable, "-m", "admiralty"]


def wait_until(condition, seconds=60):
    """Return the first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.02)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _launch(command, arguments, environment, stdout, stderr):
    arguments = [str(each) for each in arguments]
    env = os.environ | {name: str(value) for name, value in environment.items()}
    if command is None:
        return Forked(arguments, cwd=ROOT, env=env, stdout=stdout, stderr=stderr)
    with stdout.open("a") as out, stderr.open("a") as err:
        return subprocess.Popen([*command, *arguments], cwd=ROOT, env=env, stdout=out, stderr=err)


def admiralty(*arguments, command=None, **environment):
    """Run the command to its end, as a user would."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        process = _launch(command, arguments, environment, *outputs)
        try:
            status = process.wait(120)
        finally:
            process.kill()
        printed = [file.read_text("utf-8") for file in outputs]
    return subprocess.CompletedProcess(arguments, status, *printed)


class Server:
    """`url` has no closing slash. `links` maps each demo label to its sign-in link."""

    def __init__(self, folder, command, environment, odds=False):
        self.command, self.odds = command, odds
        self.data = folder / "data"
        own = {"ADMIRALTY_DATA": str(self.data), "ADMIRALTY_LOG_LEVEL": "debug"}
        self.environment = os.environ | own | environment
        self.processes = {}
        if "EMAIL_URL" in environment or "ADMIRALTY_MAIL_PROVIDER" in environment:
            # A server that sends mail must be told its address.
            self.environment.setdefault("ADMIRALTY_URL", f"http://127.0.0.1:{free_port()}")
        self._log = folder / "server.log"

    @property
    def log(self):
        return self._log.read_text()

    @property
    def demo(self):
        return json.loads((self.data / "demo.json").read_text())

    def start(self, *arguments):
        self._log.write_text("")
        port = urlsplit(self.environment.get("ADMIRALTY_URL", "")).port or 0
        was_set_up = (self.data / "settings.env").exists()
        self._spawn("serve", *([] if was_set_up else ["--port", port]), *arguments)
        self.url = wait_until(self._address)
        self.links = dict(re.findall(r"^  (.+): (http\S+)$", self.log, re.MULTILINE))
        if settings.SCALED:
            self._spawn("worker", "--concurrency", "2", ADMIRALTY_URL=self.url)
            self._spawn("beat", ADMIRALTY_URL=self.url)
            if self.odds or self.command:
                self._spawn("odds", ADMIRALTY_URL=self.url)

    def stop(self):
        """Stop every process as an operator would, and return their exit statuses."""
        processes, self.processes = self.processes, {}
        for process in processes.values():
            process.terminate()
        try:
            return {role: process.wait(30) for role, process in processes.items()}
        finally:
            for process in processes.values():
                process.kill()

    def python(self, code, command=None):
        """Run Python against this server's database, and return what it prints."""
        environment = self.environment | {"ADMIRALTY_URL": self.url}
        done = admiralty("shell", "--no-imports", "-c", code, command=command, **environment)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def _spawn(self, role, *arguments, **environment):
        self.processes[role] = _launch(
            self.command, [role, *arguments], self.environment | environment, self._log, self._log
        )

    def _address(self):
        assert self.processes["serve"].poll() is None, f"serve ended:\n{self.log}"
        ready = re.search(r"ready at (http\S+)/ ", self.log)
        return ready and ready[1]


@contextmanager
def own_services(template="template1"):
    """A new database, and a Redis prefix that nothing else uses."""
    name, url = f"admiralty_test_{uuid.uuid4().hex[:10]}", os.environ["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            own_url = urlsplit(url)._replace(path=f"/{name}").geturl()
            yield {"DATABASE_URL": own_url, "ADMIRALTY_REDIS_PREFIX": name}
        finally:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
            with redis.Redis.from_url(os.environ["REDIS_URL"]) as broker:
                for key in broker.scan_iter(f"{name}*"):
                    broker.delete(key)


@cache
def _migrated_folder():
    """Made once, since migrating takes a server longer than all the rest of its start."""
    folder = Path(settings.DATA_DIR) / "migrated"
    assert admiralty("migrate", ADMIRALTY_DATA=folder).returncode == 0
    return folder


@cache
def _migrated_database():
    """The same for PostgreSQL. It is dropped when the tests end."""
    stack = ExitStack()
    atexit.register(stack.close)
    services = stack.enter_context(own_services())
    assert admiralty("migrate", **services).returncode == 0
    return urlsplit(services["DATABASE_URL"]).path.lstrip("/")


@contextmanager
def running_server(folder, *arguments, command=None, odds=False, **environment):
    """For fixtures of a wider scope than `serve`. A traceback in the server's log is a failure.

    On the scaled profile a forked server has no `odds` process beside it, unless it is asked for.
    """
    with ExitStack() as stack:
        # A server with a command of its own is testing the start itself, from nothing.
        services = {}
        if settings.SCALED:
            template = _migrated_database() if command is None else "template1"
            services = stack.enter_context(own_services(template))
        server = Server(folder, command, services | environment, odds)
        if command is None and not settings.SCALED:
            shutil.copytree(_migrated_folder(), server.data)
        stack.callback(server.stop)
        server.start(*arguments)
        yield server
        log = server.log
        assert "Traceback" not in log, log


@pytest.fixture
def serve(tmp_path_factory):
    """`serve("--demo")` starts a server; on the scaled profile, a worker and beat as well."""
    with ExitStack() as stack:
        yield lambda *arguments, **environment: stack.enter_context(
            running_server(tmp_path_factory.mktemp("server"), *arguments, **environment)
        )
