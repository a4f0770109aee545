"""Every letter that was written to a player, sent or not."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from mailroom.models import Letter
from mailroom.outbox_records import Digest, Verification
from players import notices
from players.authentication import player_of
from players.replies import reply_address
from players.resets import ResetAsked
from rulebook.text.history import REPLY_ABOVE

_PAGE = 25


@login_required
@never_cache
def inbox(request: HttpRequest) -> HttpResponse:
    # Whoever can read a verification or a reset can use it, so those go by mail alone.
    letters = (
        Letter.objects.filter(entry__recipient=player_of(request))
        .exclude(state=Letter.State.DROPPED)
        .exclude(entry__kind__in=[Verification.kind, ResetAsked.kind, Digest.kind])
        .select_related("entry")
        .defer("html", "picture", "entry__record")
    )
    page = Paginator(letters.order_by("-pk"), _PAGE).get_page(request.GET.get("page"))
    # A question is answered by mail alone, or a stolen session could add an address by one.
    tokens = player_of(request).reply_tokens.filter(token__in=[letter.token for letter in page])
    good = set(tokens.exclude(kind="question").values_list("token", flat=True))
    shown = [(letter, _for_a_screen(letter.text), _reply_to(letter, good)) for letter in page]
    notices.mark_seen(player_of(request), [each.entry.key for each in page if each.entry.unseen])
    context = {"page": page, "letters": shown, "mail_is_set_up": settings.MAIL_IS_SET_UP}
    return render(request, "mailroom/inbox.html", context)


def _for_a_screen(text: str) -> str:
    """List items are made whole again, for the browser to wrap to its own width."""
    return text.removeprefix(REPLY_ABOVE).strip().replace("\n  ", " ")


def _reply_to(letter: Letter, good: set[str]) -> str:
    return (
        reply_address(letter.token) if letter.token in good and settings.MAIL_PLUS_ADDRESSES else ""
    )
