from typing import Any

from django import template

from advice.lessons import lesson_in
from advice.models import FirstGame

register = template.Library()


@register.filter
def percent(share: float) -> str:
    """Also a length, in a chart."""
    return f"{share:.0%}"


@register.inclusion_tag("advice/coach.html", takes_context=True)
def coach(context: template.Context, slug: str) -> dict[str, Any]:
    """The guide's card, if this is the reader's first game."""
    game = FirstGame.objects.filter(game=slug, player=context["user"].pk).first()
    return {"lesson": game and lesson_in(game), "slug": slug}
