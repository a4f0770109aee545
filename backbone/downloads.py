from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(content: str | bytes, content_type: str, title: str, suffix: str) -> HttpResponse:
    """A PDF opens in the browser, and anything else is saved."""
    name = f"{slugify(title, allow_unicode=True) or 'admiralty'}.{suffix}"
    disposition = content_disposition_header(suffix != "pdf", name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
