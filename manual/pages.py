from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from backbone.errors import NotFound
from manual.book import SHELVES, Page, book
from manual.references import address_of
from manual.search import search


def contents(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    if rule := book().rules.get(query.upper()):
        return redirect(rule)
    context = {"shelves": _shelves(), "query": query, "found": search(query)}
    return render(request, "manual/contents.html", context)


def page(request: HttpRequest, page: str) -> HttpResponse:
    if page not in book().pages:
        raise NotFound("The manual has no such page.")
    return render(request, "manual/page.html", {"page": book().pages[page]})


def look_up(request: HttpRequest, topic: str) -> HttpResponse:
    return redirect(address_of(topic))


def picture(request: HttpRequest, picture: str) -> HttpResponse:
    file = settings.ASSETS_DIR / "docs" / "img" / f"{picture[:100]}.png"
    if not file.is_file():
        raise NotFound
    return HttpResponse(file.read_bytes(), "image/png")


def example(request: HttpRequest) -> HttpResponse:
    source = (settings.ASSETS_DIR / "examples" / "play.py").read_bytes()
    return HttpResponse(source, "text/plain; charset=utf-8")


def _shelves() -> dict[str, list[Page]]:
    pages = dict(book().pages)
    shelves = {
        shelf: [pages.pop(name) for name in names.split() if name in pages]
        for shelf, names in SHELVES.items()
    }
    return shelves | ({"More": list(pages.values())} if pages else {})
