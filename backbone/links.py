from django.conf import settings
from django.utils.http import url_has_allowed_host_and_scheme


def absolute_url(path: str) -> str:
    """A link to send elsewhere. It never trusts a request's Host header."""
    return f"{settings.BASE_URL}{path}"


def local_path(wanted: str | None) -> str:
    """`wanted` if it is a path on this site, and otherwise the home page."""
    if wanted and wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None):
        return wanted
    return "/"
