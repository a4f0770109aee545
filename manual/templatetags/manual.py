from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

from manual.references import CITATION

register = template.Library()


@register.filter
def with_rules(text: str) -> SafeString:
    """The text, escaped, with each rule that it cites as a link."""
    link = r'<a href="/manual/on/\1/" target="manual">\1</a>'
    return mark_safe(CITATION.sub(link, conditional_escape(text)))
