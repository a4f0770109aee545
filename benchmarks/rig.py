"""A throwaway installation of Admiralty on loopback, made of real processes.

Django is set up in the calling process too, on the same database. Its settings are read once, so
a process gets one rig, and may import models only once it has it.
"""

import argparse
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.request import urlopen

import django
import psycopg
import redis
from django.core.management import call_command
from django.db import connections

T = TypeVar("T")

ROOT = Path(__file__).resolve().parent.parent
PROFILES = ("embedded", "scaled")
SERVICES = ("postgres", "redis")
# A host's own settings would point the rig at real data, or real mail servers.
_HOSTS_OWN = ("ADMIRALTY_", "ANYMAIL_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "IMAP_URL")


class Rig:
    """Its processes go by name: serve, and if scaled also worker, beat, postgres and redis."""

    def __init__(self, folder: Path, scaled: bool) -> None:
        self.folder, self.scaled = folder, scaled
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self._recipes: dict[str, tuple[list[str], Callable[[], object], dict[str, Any]]] = {}

    def serve(self, *arguments: str) -> None:
        self.admiralty("serve", "--port", str(self.port), *arguments, ready=self.answers)

    def serve_with_jobs(self, workers: int = 2, *arguments: str) -> None:
        self.serve(*arguments)
        if self.scaled:
            self.admiralty("worker", "--concurrency", str(workers))
            self.admiralty("beat")

    def admiralty(
        self, role: str, *arguments: str, ready: Callable[[], object] = lambda: True
    ) -> None:
        # Through Django's own entry, which unlike ours honours DJANGO_SETTINGS_MODULE.
        self.add(role, [sys.executable, "-m", "django", role, *arguments], ready, cwd=ROOT)

    def add(
        self, name: str, command: list[str], ready: Callable[[], object], **options: Any
    ) -> None:
        self._recipes[name] = command, ready, options
        self.start(name)

    def start(self, name: str) -> None:
        """Start a process as it was started before, and wait until it answers."""
        command, ready, options = self._recipes[name]
        with (self.folder / f"{name}.log").open("a") as log:
            process = self.processes[name] = subprocess.Popen(
                command, stdout=log, stderr=log, start_new_session=True, **options
            )

        def is_up() -> object:
            if process.poll() is not None:
                raise RuntimeError(f"{name} ended as it started:\n{self.log(name)}")
            with suppress(OSError, psycopg.OperationalError, redis.RedisError):
                return ready()
            return False

        wait_until(is_up, f"{name} to start")

    def stop(self, name: str) -> None:
        # To PostgreSQL, TERM means waiting for every client to leave.
        self.processes[name].send_signal(signal.SIGINT if name == "postgres" else signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            self.processes[name].wait(40)
        self.kill(name)

    def kill(self, name: str) -> None:
        """End it and its process group, with no warning."""
        process = self.processes.pop(name)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    def stop_all(self) -> None:
        for name in sorted(self.processes, key=lambda name: name in SERVICES):
            self.stop(name)

    def clear(self) -> None:
        """Stop Admiralty's own processes, and empty the database and the queue."""
        for name in [name for name in self.processes if name not in SERVICES]:
            self.stop(name)
        call_command("flush", interactive=False)
        self.forget_tasks()

    def forget_tasks(self) -> None:
        if self.scaled:
            with redis.Redis.from_url(os.environ["REDIS_URL"]) as broker:
                broker.flushall()

    def log(self, name: str) -> str:
        return (self.folder / f"{name}.log").read_text()

    def answers(self) -> bool:
        with urlopen(f"{self.url}/healthz", timeout=15):
            return True


@contextmanager
def rig(profile: str, settings: str = "admiralty.settings", **environment: str) -> Iterator[Rig]:
    """A migrated database, with its services if scaled. No process of Admiralty's runs yet."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that the processes are stopped.
    for name in [name for name in os.environ if name.startswith(_HOSTS_OWN)]:
        del os.environ[name]
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="admiralty-rig-")))
        made = Rig(folder, scaled=profile == "scaled")
        stack.callback(made.stop_all)
        if made.scaled:
            os.environ.update(DATABASE_URL=_start_postgres(made), REDIS_URL=_start_redis(made))
        os.environ.update(
            ADMIRALTY_DATA=str(folder / "data"),
            ADMIRALTY_URL=made.url,
            ADMIRALTY_API_RATE="0",
            ADMIRALTY_PAGE_RATE="0",
            DJANGO_SETTINGS_MODULE=settings,
        )
        os.environ.update(environment)
        subprocess.run([sys.executable, "-m", "admiralty", "migrate", "-v0"], cwd=ROOT, check=True)
        django.setup()
        stack.callback(_disconnect)
        yield made


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--profile", choices=PROFILES, default="embedded")
    return parser


def wait_until(condition: Callable[[], T], what: str, seconds: float = 60, rest: float = 0.05) -> T:
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(rest)
    return value


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def _disconnect() -> None:
    for connection in connections.all():
        connection.close()
        getattr(connection, "close_pool", lambda: None)()


def _start_postgres(rig: Rig) -> str:
    """With its default durability: every commit waits for the disk."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin"))
    if not found:
        sys.exit("The scaled profile needs Debian's postgresql and redis-server packages.")
    data, port = rig.folder / "postgres", free_port()
    data.mkdir()
    options: dict[str, Any] = {"cwd": data}
    if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
        rig.folder.chmod(0o711)
        subprocess.run(["chown", "postgres", data], check=True)
        options["user"] = "postgres"
    initdb = [found[-1] / "initdb", "-D", data, "-U", "admiralty", "-A", "trust", "--no-sync"]
    subprocess.run([*initdb, "--locale=C.UTF-8"], check=True, stdout=subprocess.DEVNULL, **options)
    url = f"postgres://admiralty@127.0.0.1:{port}/postgres"

    def answers() -> bool:
        with psycopg.connect(url):
            return True

    where = ["-D", str(data), "-h", "127.0.0.1", "-p", str(port), "-k", str(data)]
    rig.add("postgres", [str(found[-1] / "postgres"), *where], answers, **options)
    return url


def _start_redis(rig: Rig) -> str:
    """It saves nothing, so a restart loses every queued task."""
    port = free_port()
    url = f"redis://127.0.0.1:{port}/0"
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    rig.add("redis", command, redis.Redis.from_url(url).ping, cwd=rig.folder)
    return url
