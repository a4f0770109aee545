from typing import Any

from django import template

from players.flags import flags_context

register = template.Library()


@register.simple_tag(takes_context=True)
def notice_flags(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    match = request.resolver_match
    in_campaign = match and match.route.startswith("campaigns/")
    game = match.kwargs.get("slug", "") if in_campaign else ""
    return flags_context(request.user, game)
