"""Setting campaigns up through the same services that pages and the API call."""

from campaign.models import Campaign
from campaign.moderation import rulings, timekeeping
from campaign.services import lobby, orders, reports
from computer.campaign.admiral import campaign_orders
from players import notices
from rulebook.dice import key_from_seed
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.rulings import Commission


def start(moderator, players, computers=0, seed="tests", **options):
    campaign = lobby.create_campaign(moderator, "Test", CampaignOptions(**options), play=False)
    Campaign.objects.filter(pk=campaign.pk).update(secret=key_from_seed(seed).hex())
    for player in players:
        lobby.add_seat(moderator, campaign.slug, player=player)
    for _ in range(computers):
        lobby.add_seat(moderator, campaign.slug, computer="admiral")
    lobby.start_campaign(moderator, campaign.slug)
    return fresh(campaign)


def fresh(campaign):
    campaign.refresh_from_db()
    return campaign


def give(player, campaign, text="", ready=True):
    return orders.submit_orders(player, campaign.slug, fresh(campaign).turn, text, ready)


def play_as_the_computer_would(player, campaign):
    return give(player, campaign, campaign_orders(reports.faction_view(player, campaign.slug)))


def fight(campaign, moderator, tags=("AUR", "BOR")):
    """Run the turn with two destroyers of each faction in one system, and give the battle."""
    state = campaign.steps.last().state
    hex = next(hex for hex, system in state.systems.items() if not system.owner)
    for tag in tags:
        name = next(name for name, d in state.designs_of(tag).items() if d.ship_class == "DD")
        rulings.adjust(moderator, campaign.slug, Commission(tag, name, 2, hex))
    timekeeping.run_now(moderator, campaign.slug, state.turn)
    return campaign.battles.get().battle


def headlines(reader):
    """Of the notices that are still flagged, the newest first."""
    return [notices.told(each).notice.headline for each in notices.notices_of(reader, unseen=True)]


def url(campaign, route=""):
    return f"/api/v1/campaigns/{campaign.slug}/{route}"
