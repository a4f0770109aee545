"""Where the server can be reached: the base of its links, and the host names that it answers to."""

import socket
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
EVERY_INTERFACE = ("0.0.0.0", "::")


def public_url(text: str) -> str:
    """Check ADMIRALTY_URL, and return it as a browser would send it in `Origin`."""
    complaint = f"ADMIRALTY_URL must look like https://games.example.org, not {text!r}."
    try:
        parts = urlsplit(text.strip().rstrip("/"))
        port = parts.port
    except ValueError:
        raise ImproperlyConfigured(complaint) from None
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    if not usual_port or not parts.hostname or parts.path or parts.query:
        raise ImproperlyConfigured(complaint)
    suffix = "" if port in (None, usual_port) else f":{port}"
    return f"{parts.scheme}://{_bracketed(parts.hostname)}{suffix}"


def host_of(url: str) -> str:
    return _bracketed(urlsplit(url).hostname or "")


def listening_url(host: str, port: int) -> str:
    name = socket.gethostname() if host in EVERY_INTERFACE else host
    return f"http://{_bracketed(name)}:{port}"


def listening_name(host: str) -> str:
    """On every interface, players may come by any name. No link is built from the one they use."""
    return "*" if host in EVERY_INTERFACE else _bracketed(host)


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
