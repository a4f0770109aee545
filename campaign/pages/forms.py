from typing import Any

from django import forms

from campaign.models import Faction
from campaign.services.navies import NavyChoice
from rulebook.orders.names import MAX_NAME
from rulebook.terms import Tag


class NavyField(forms.ChoiceField):
    """Its choices put a navy's name in the message of a stale form."""

    def valid_value(self, value: str) -> bool:
        return True  # The service decides, and says why not.


class FactionForm(forms.Form):
    name = forms.CharField(label="Faction name", max_length=MAX_NAME)
    tag = forms.CharField(max_length=4, help_text="2 to 4 letters. It begins each ship's id.")

    def __init__(self, faction: Faction, choices: list[NavyChoice], data: Any = None) -> None:
        initial = {"name": faction.name, "tag": faction.tag, "navy": faction.navy}
        super().__init__(data, initial=initial)
        names = [(choice.key, choice.navy.name) for choice in choices]
        self.fields["navy"] = NavyField(label="Navy", choices=names)


def team_field(faction: Faction) -> forms.CharField:
    return forms.CharField(
        label=f"Team of {faction.tag}",
        initial=faction.team,
        required=False,
        max_length=MAX_NAME,
        widget=forms.TextInput({"placeholder": "No team"}),
    )


class TeamsForm(forms.Form):
    def __init__(self, factions: list[Faction], data: Any = None) -> None:
        super().__init__(data)
        # By the row's key, since a player may change their tag while the form is open.
        self.factions = {f"team-{faction.pk}": faction for faction in factions}
        self.fields = {name: team_field(faction) for name, faction in self.factions.items()}

    def teams(self) -> dict[Tag, str]:
        return {self.factions[name].tag: team for name, team in self.cleaned_data.items()}
