from collections.abc import Iterator
from contextlib import contextmanager

from django import forms

from backbone.errors import Conflict, Refused
from rulebook.errors import BadInput
from rulebook.orders.names import MAX_NAME
from rulebook.ships.stock import navies


class CampaignForm(forms.Form):
    name = forms.CharField(label="Name of the campaign", max_length=MAX_NAME)


class NewCampaignForm(CampaignForm):
    play = forms.BooleanField(
        label="I will play too",
        required=False,
        initial=True,
        help_text="Then you moderate blind: you see no secrets, and cannot edit the game.",
    )


class FactionForm(forms.Form):
    name = forms.CharField(label="Faction name", max_length=MAX_NAME)
    tag = forms.CharField(max_length=4, help_text="2 to 4 letters. It begins each ship's id.")
    navy = forms.ChoiceField(choices=lambda: [(navy.id, navy.name) for navy in navies().values()])


@contextmanager
def refusals_on(form: forms.Form) -> Iterator[None]:
    """Show a service's refusal on the form, so that what was typed stays in it."""
    try:
        yield
    except (Refused, Conflict) as refusal:
        form.add_error(None, refusal.message)
    except BadInput as bad:
        form.add_error(None, "; ".join(bad.problems))
