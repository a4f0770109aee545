"""Each of the desk's actions: its form, and the service that the form's values go to."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django import forms

from backbone.errors import Refused
from campaign.moderation import overview, rollback, rulings, seats, timekeeping
from campaign.services import turns
from campaign.services.messages import MAX_CHARACTERS
from campaign.services.reports import SeatStatus
from players.models import User
from rulebook.orders.terms import plain_dashes
from rulebook.strategy.chart import BODY_NAMES, Body
from rulebook.strategy.rulings import MAX_SHIPS, Commission, Grant, Removal, SystemChange


class Action(NamedTuple):
    title: str
    help: str
    service: Callable[..., object]
    fields: dict[str, forms.Field]
    sighted: bool = False  # only for showing it; the service makes its own check
    grave: bool = False

    def form(self, name: str, data: Any = None, **initial: object) -> forms.Form:
        form = forms.Form(data, initial=initial, auto_id=f"{name}-%s")
        form.fields.update(self.fields)
        return form


class HexField(forms.RegexField):
    def __init__(self, required: bool = True) -> None:
        wrong = {"invalid": "A hex is its four digits on the map, such as 0507."}
        super().__init__(r"^[0-9]{4}$", required=required, error_messages=wrong)
        self.widget.attrs["placeholder"] = "0507"

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        return typed.strip().zfill(4) if typed else ""


def actions(seated: Sequence[SeatStatus]) -> dict[str, dict[str, Action]]:
    """By the heading that they stand under, and then by name."""
    factions = [(seat.tag, f"{seat.tag}: {seat.name} ({_holder(seat)})") for seat in seated]

    def faction() -> forms.Field:
        # None is chosen to begin with, or a slip would unseat the first player.
        return forms.ChoiceField(label="Faction", choices=[("", "Choose one"), *factions])

    owners = [_AS_IT_IS, (_NOBODY, "Nobody"), *factions]

    turn = forms.IntegerField(widget=forms.HiddenInput)
    return {
        "Time": {
            "remind": Action("Remind", "Mail those whom we wait for.", timekeeping.remind, {}),
            "extend": Action(
                "Extend the deadline",
                "Votes to press on lapse.",
                timekeeping.extend,
                {"hours": forms.IntegerField(initial=24, min_value=1)},
            ),
            "pause": Action("Pause", "No turn runs until you resume.", timekeeping.pause, {}),
            "resume": Action("Resume", "The turn gets its full time again.", turns.resume, {}),
            "run": Action(
                "Run the turn now",
                "With whatever orders are saved.",
                timekeeping.run_now,
                {"turn": turn},
                grave=True,
            ),
            "schedule": schedule_action(),
        },
        "Players": {
            "announce": Action(
                "Announce",
                "A message to everyone.",
                timekeeping.announce_to_all,
                {"text": forms.CharField(max_length=MAX_CHARACTERS, widget=_box(3))},
            ),
            "replace": Action(
                "Replace a player",
                "The old player loses all access. With no name, the seat gets an invitation link.",
                seats.replace_player,
                {
                    "tag": faction(),
                    "username": forms.CharField(label="New player's username", required=False),
                },
                grave=True,
            ),
            "computer": Action(
                "Seat the computer",
                "It plays on until you give the seat to someone. If no person is left, the campaign"
                " pauses, and once resumed it runs to its end.",
                seats.seat_computer,
                {"tag": faction()},
                grave=True,
            ),
            "orders": Action(
                "Enter orders for a player",
                "They replace that player's saved orders, unless they start with ALSO.",
                rulings.enter_orders,
                {
                    "tag": faction(),
                    "turn": turn,
                    "text": forms.CharField(label="Orders", required=False, widget=_box(6)),
                    "ready": forms.BooleanField(required=False, initial=True),
                },
                sighted=True,
            ),
        },
        "The game": {
            "grant": Action(
                "Adjust RP",
                "A figure below 0 takes them away.",
                _adjusting(Grant),
                {"faction": faction(), "rp": forms.IntegerField(label="RP", **_SUM)},
                sighted=True,
            ),
            "commission": Action(
                "Add ships",
                "They arrive at once, as a new fleet.",
                _adjusting(Commission),
                {
                    "faction": faction(),
                    "design": forms.CharField(max_length=60),
                    "count": forms.IntegerField(initial=1, min_value=1, max_value=MAX_SHIPS),
                    "hex": HexField(),
                },
                sighted=True,
            ),
            "remove": Action(
                "Remove ships",
                "Their ids are on the whole map's page.",
                _adjusting(_removal),
                {"faction": faction(), "ids": forms.CharField(label="Ship ids", max_length=2000)},
                sighted=True,
            ),
            "survey": Action(
                "Change a system",
                "Where garrisons are needed, an owner with no ship there loses it again next turn.",
                _survey,
                {
                    "hex": HexField(),
                    "bodies": bodies_field("Tick none to keep those that it has."),
                    "yard": forms.NullBooleanField(widget=forms.Select(choices=_YARDS)),
                    "faction": forms.ChoiceField(label="Owner", choices=owners, required=False),
                },
                sighted=True,
            ),
            "rollback": Action(
                "Roll back",
                "That turn opens again, with its orders as they were and new dice.",
                rollback.roll_back,
                {"turn": forms.IntegerField(label="To turn", min_value=0, max_value=10_000)},
                sighted=True,
                grave=True,
            ),
            "end": Action(
                "End the campaign",
                "The faction whose systems are worth most wins.",
                rulings.end_campaign,
                {},
                sighted=True,
                grave=True,
            ),
            "draw": Action(
                "Extend a draw",
                "Play on after the campaign has ended level.",
                rulings.extend_draw,
                {"turns": forms.IntegerField(initial=5, min_value=1)},
            ),
            "close": Action(
                "Let a draw stand",
                "The players can then check the dice. It happens by itself after 14 days.",
                rulings.close_draw,
                {},
                grave=True,
            ),
        },
    }


def schedule_action() -> Action:
    return Action(
        "Set weekly deadlines",
        "With no hours, each turn has the span in the campaign's options.",
        timekeeping.set_schedule,
        {
            "hours": forms.CharField(
                required=False, max_length=200, help_text="Such as: Mon 18:00, Thu 18:00"
            ),
            "zone": forms.CharField(label="Time zone", help_text="Such as: Europe/London"),
        },
    )


def bodies_field(help: str = "") -> forms.Field:
    choices = [(body, name.capitalize()) for body, name in BODY_NAMES.items()]
    return forms.MultipleChoiceField(
        choices=choices, required=False, help_text=help, widget=forms.CheckboxSelectMultiple
    )


def bodies_ticked(ticked: Sequence[Body], had: Sequence[Body]) -> tuple[Body, ...]:
    """A box stands for every body of its kind, so a system keeps both of its two giants."""
    return (*(body for body in had if body in ticked), *(b for b in ticked if b not in had))


_AS_IT_IS, _NOBODY = ("", "As it is"), "-"
_YARDS = [_AS_IT_IS, ("true", "A yard"), ("false", "No yard")]
_SUM: dict[str, Any] = {"min_value": -(10**6), "max_value": 10**6}


def _holder(seat: SeatStatus) -> str:
    return "the computer" if seat.computer else seat.player or "open seat"


def _box(rows: int) -> forms.Widget:
    return forms.Textarea({"rows": rows})


def _adjusting(ruling: Callable[..., Any]) -> Callable[..., None]:
    def adjust(moderator: User, slug: str, **values: object) -> None:
        rulings.adjust(moderator, slug, ruling(**values))

    return adjust


def _survey(
    moderator: User, slug: str, hex: str, bodies: list[Body], yard: bool | None, faction: str
) -> None:
    system = overview.whole_state(moderator, slug).systems.get(hex)
    if system is None:
        raise Refused(f"Nothing was changed: there is no system at {hex}")
    survey = SystemChange(
        hex,
        bodies_ticked(bodies, system.bodies) or system.bodies,
        system.yard if yard is None else yard,
        None if faction == _NOBODY else faction or system.owner,
    )
    rulings.adjust(moderator, slug, survey)


def _removal(faction: str, ids: str) -> Removal:
    return Removal(faction, tuple(re.findall(r"[^\s,;]+", plain_dashes(ids).upper())))
