"""Built into every template."""

from uuid import uuid4

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html_join

from backbone import drawn_from, form_keys

register = template.Library()


@register.simple_tag(takes_context=True)
def form_key(
    context: template.Context, facts: drawn_from.Facts | None = None, **named: object
) -> str:
    """What every POST form carries: the CSRF token, a one-time key, and what it was drawn from.

    A fact can also be named here: `the_design=design` stands for `{"The design": design}`.
    """
    labelled = {name.replace("_", " ").capitalize(): value for name, value in named.items()}
    facts = {**(facts or {}), **labelled}
    fields = {form_keys.FIELD: uuid4().hex}
    if facts:
        fields[drawn_from.FIELD] = drawn_from.written(facts)
    inputs = format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())
    return CsrfTokenNode().render(context) + inputs
