"""How long a letter can be answered. Its subject line is a key, so it must not last."""

from datetime import timedelta

from django.utils import timezone

from campaign.models import Campaign, Faction, Message
from mailroom.models import Letter
from mailroom.outbox_records import Verification
from players.models import ReplyToken
from players.replies import ReplyTarget
from tactical.models import Battle
from tactical.services.outbox_records import BattleMovedOn

ANSWER_WITHIN = timedelta(days=7)  # a letter that asks the player to confirm something


def campaign_of(token: ReplyToken) -> Campaign | None:
    if token.kind == "invitation":
        return Campaign.objects.filter(factions=token.number).first()
    by_battle = "battles__battle__slug"
    fields = {"campaign": "slug", "message": "slug", "battle": by_battle, "dispute": by_battle}
    field = fields.get(token.kind)
    return Campaign.objects.filter(**{field: token.game}).first() if field else None


def is_expired(token: ReplyToken) -> bool:
    """A game's token serves for one turn more than its own, since mail crosses in the post."""
    lately = timezone.now() - ANSWER_WITHIN
    match token.kind:
        case "campaign":
            return _is_long_past(token.game, token.number)
        case "message":
            sent = Message.objects.filter(pk=token.number).values_list("turn", flat=True).first()
            return sent is None or _is_long_past(token.game, sent)
        case "battle" | "dispute":
            same = token.user.reply_tokens.filter(kind=token.kind, game=token.game)
            is_over = _running_battle(token) is None and not _ended_lately(token)
            return is_over or same.filter(pk__gt=token.pk).count() > 1
        case "invitation":
            faction = Faction.objects.filter(pk=token.number).first()
            if faction is None:
                return True
            return faction.campaign.phase != Campaign.Phase.LOBBY and not faction.seat.is_open
        case "question":
            return not token.user.questions.filter(pk=token.number, asked_at__gt=lately).exists()
    asking = Letter.objects.filter(token=token.token, entry__kind=Verification.kind)
    return not asking.filter(written_at__gt=lately).exists()


def current_target(token: ReplyToken) -> ReplyTarget | None:
    """What a reply about the same game would be for now, if the game goes on."""
    if token.kind == "battle" and (battle := _running_battle(token)):
        return ReplyTarget(
            "battle", battle.slug, battle.version if battle.is_by_hand else battle.step
        )
    campaign = campaign_of(token)
    if campaign is None or campaign.phase not in Campaign.UNDER_WAY:
        return None
    return ReplyTarget("campaign", campaign.slug, campaign.turn)


def first_sent_to(token: ReplyToken) -> str:
    letters = Letter.objects.filter(token=token.token).order_by("pk")
    return letters.values_list("address", flat=True).first() or ""


def _is_long_past(slug: str, turn: int) -> bool:
    now = Campaign.objects.filter(slug=slug).values_list("turn", flat=True).first()
    return now is None or abs(now - turn) > 1  # After a rollback, a token may be ahead.


def _ended_lately(token: ReplyToken) -> bool:
    """For a while after its last letter, a battle's dice may still be asked for."""
    ended = Battle.objects.filter(slug=token.game, step=token.number)
    last = Letter.objects.filter(token=token.token, entry__kind=BattleMovedOn.kind)
    return ended.exists() and last.filter(written_at__gt=timezone.now() - ANSWER_WITHIN).exists()


def _running_battle(token: ReplyToken) -> Battle | None:
    return Battle.objects.filter(slug=token.game, outcome__isnull=True).first()
