"""uvicorn, on a socket opened beforehand, stopping quietly on a signal."""

import errno
import signal
import socket
import sys
from collections.abc import Callable

import uvicorn
from django.core.management import CommandError

from admiralty import heap

OPEN_FILES = 10_240  # the most that macOS allows


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use on {host}. "
                f"Stop what is using it, or choose another with {flag}."
            ) from None
        cause = getattr(error, "strerror", None) or error
        raise CommandError(f"Cannot listen on {host}, port {port}: {cause}.") from None


def _allow_more_open_files() -> None:
    """Each socket is an open file, and the usual soft limit is only 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


class WebServer(uvicorn.Server):
    def __init__(self, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            "admiralty.asgi:application",
            lifespan="off",
            log_config=None,
            access_log=False,  # Paths hold invitation and sign-in tokens.
            server_header=False,
            ws_max_size=64 * 1024,
            timeout_graceful_shutdown=10,
        )
        super().__init__(config)
        self.on_ready = on_ready

    def serve_until_signalled(self, listener: socket.socket) -> None:
        # uvicorn raises the signal again as it ends, which by default would kill a running turn.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: setattr(self, "should_exit", True))
        # Switching threads more often keeps pages quick while another thread computes.
        sys.setswitchinterval(0.001)
        _allow_more_open_files()
        heap.settle()
        self.run(sockets=[listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()
