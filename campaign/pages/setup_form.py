"""The form that sets a campaign up: a few plain questions, with the rest in folds."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from django import forms
from msgspec.structs import asdict

from backbone.errors import Refused
from backbone.options import options_of
from backbone.options_form import OptionsForm
from campaign.models import MAX_DESCRIPTION, MAX_HOUSE_RULES
from campaign.option_groups import grouped
from campaign.schedule import read_schedule, written
from campaign.services.setups import Setup, clean_text
from players.time_zones import time_zones
from rulebook.errors import BadInput
from rulebook.orders.names import MAX_NAME
from rulebook.strategy.options import CampaignOptions

# The options that are asked in the open, each with its question and its help.
QUESTIONS = {
    "max_turns": ("How many turns?", "After the last, the greatest income wins."),
    "order_time": (
        "How many hours for each turn?",
        "A day is 24, and a week is 168. A turn runs sooner if everyone is ready.",
    ),
    "battles": (
        "Who fights the battles?",
        "A side that chooses can give the orders, use miniatures or leave it to the computer.",
    ),
    "battles_hold": (
        "What waits while a battle is fought?",
        "If only its system waits, the other turns are played on time.",
    ),
}
_TEXTS = ("description", "house_rules")
_DEADLINES = ("schedule", "time_zone")


@dataclass
class Fold:
    title: str
    description: str = ""
    fields: list[forms.BoundField] = field(default_factory=list)
    folds: "list[Fold]" = field(default_factory=list)
    wanted: bool = False  # it holds something that the reader should see

    @property
    def is_open(self) -> bool:
        return self.wanted or any(fold.is_open for fold in self.folds)


class SetupForm(OptionsForm[CampaignOptions]):
    """Edits a copy of `setup`. A field that is not sent keeps its value, unless it is a box."""

    name = forms.CharField(label="Name of the campaign", max_length=MAX_NAME)
    # The texts have no `maxlength`, with which a browser would cut a pasted one short unasked.
    description = forms.CharField(
        label="Description",
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="What the war is about, and whom it would suit. It goes in every invitation."
        f" Plain text, of up to {MAX_DESCRIPTION:,} characters.",
    )
    house_rules = forms.CharField(
        label="House rules",
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text="What the players agree to by joining. The server does not enforce them."
        f" Plain text, of up to {MAX_HOUSE_RULES:,} characters.",
    )
    schedule = forms.CharField(
        label="Weekly deadlines",
        required=False,
        max_length=200,
        help_text="Such as: Mon 18:00, Thu 18:00. They take the place of the hours for each turn.",
    )
    time_zone = forms.ChoiceField(
        label="Their time zone",
        required=False,
        choices=time_zones,
        help_text="Each player sees a deadline in their own.",
    )

    def __init__(self, setup: Setup, data: Any = None, **kwargs: Any) -> None:
        super().__init__(setup.options, data, worded=[*chain(*grouped().values())], **kwargs)
        self.notable: Collection[str] = ()  # the fields whose folds are to be open
        for name in (*_TEXTS, *_DEADLINES):
            self.fields[name].initial = getattr(setup, name)
        for name, (question, help) in QUESTIONS.items():
            self[name].label, self[name].help_text = question, help
        if self["schedule"].value():
            self["order_time"].help_text = "Not in use while there are weekly deadlines."

    def clean_description(self) -> str:
        return self._text("description")

    def clean_house_rules(self) -> str:
        return self._text("house_rules")

    def clean_schedule(self) -> str:
        try:
            return written(read_schedule(self._sent("schedule")))
        except BadInput as bad:
            raise forms.ValidationError(bad.problems) from None

    def clean_time_zone(self) -> str:
        return str(self.cleaned_data["time_zone"] or self["time_zone"].initial)

    def _text(self, name: str) -> str:
        try:
            return clean_text(name, self._sent(name))
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None

    def _sent(self, name: str) -> str:
        return str(self.cleaned_data[name] if name in self.data else self[name].initial)

    @property
    def setup(self) -> Setup:
        """Once it is valid."""
        return Setup(self.value, *(self.cleaned_data[name] for name in (*_TEXTS, *_DEADLINES)))

    def typed_over(self, setup: Setup) -> dict[str, Any]:
        """What was sent, right or wrong, in each field that does not hold that set-up's value."""
        given = values_of(setup)
        return {
            each.name: each.data
            for each in self
            if each.errors
            or each.name not in given
            or self.cleaned_data[each.name] != given[each.name]
        }

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in QUESTIONS]

    def folds(self) -> list[Fold]:
        folds = {"texts": Fold("Description and house rules")}
        self._place(folds["texts"], *_TEXTS)
        for title, options in grouped().items():
            folds[title], inner = Fold(title), dict[str, Fold]()
            for option in options:
                if section := option.section:
                    nested = Fold(section.title, section.description)
                    self._place(inner.setdefault(section.name, nested), option.name)
                elif option.name not in QUESTIONS:
                    self._place(folds[title], option.name)
            folds[title].folds = list(inner.values())
        self._place(folds["Time"], *_DEADLINES)
        return list(folds.values())

    def _place(self, fold: Fold, *names: str) -> None:
        for name in names:
            fold.fields.append(self[name])
            has_text = name in (*_TEXTS, "schedule") and self[name].value()
            fold.wanted |= bool(has_text or self[name].errors or name in self.notable)


class NewCampaignForm(SetupForm):
    play = forms.BooleanField(
        label="I will play too",
        required=False,
        initial=True,
        help_text="Then you moderate blind: you see no secrets, and cannot edit the game.",
    )


class PresetNameForm(forms.Form):
    preset_name = forms.CharField(
        label="Name of the preset",
        required=False,
        max_length=MAX_NAME,
        help_text="It keeps the options, the texts and any weekly deadlines, for you alone. One of"
        " yours with the same name is replaced.",
    )


def values_of(setup: Setup) -> dict[str, Any]:
    """By the names of the form's fields."""
    values = asdict(setup)
    options = values.pop("options")
    return values | {each.name: each.value_in(options) for each in options_of(CampaignOptions)}
