"""What the moderator's forms are drawn from. See `backbone.drawn_from`."""

from django import forms
from django.utils import timezone
from django.utils.formats import date_format

from backbone.drawn_from import Facts, facts_of
from campaign.models import Campaign
from campaign.moderation import actions
from campaign.pages.moderation_forms import holder_of
from campaign.services.reports import CampaignStatus


def lobby_facts(campaign: Campaign, status: CampaignStatus) -> Facts:
    """For Start. Names and navies are left out: those are the players' own affair."""
    return {
        "The list of players": ", ".join(map(holder_of, status.seats)),
        "The set of options": (campaign.options, campaign.schedule, campaign.moderated),
        "The stage": status.phase,
    }


def action_facts(
    action: type[actions.Action], form: forms.Form, campaign: Campaign, status: CampaignStatus
) -> Facts:
    # "Turn" is also the label of a hidden field, which so moves on with the refusal.
    moment = {
        "Turn": status.turn,
        "The phase": status.phase,
        "The count of rollbacks and extensions": campaign.reopenings,
    }
    match action:
        case actions.Announce | actions.Pause:
            return {}
        case actions.SetSchedule:
            return facts_of(form)
        case actions.Resume:
            return {"The reason for the pause": status.paused}
        case actions.ExtendDeadline:
            deadline = status.deadline and timezone.localtime(status.deadline)
            return moment | {"The deadline": deadline and date_format(deadline, "j M, H:i T")}
        case actions.ReplacePlayer | actions.SeatComputer:
            # One who resigns is still the player who is to be replaced.
            return {f"The player of {s.tag}": s.player or holder_of(s) for s in status.seats}
    return moment
