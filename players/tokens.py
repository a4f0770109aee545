"""API tokens. Only a hash is stored, so a token can be shown only as it is made."""

from django.db import transaction
from django.db.models import QuerySet
from knox.models import AuthToken

from backbone.errors import NotFound
from players.models import ApiToken, User


@transaction.atomic
def make_token(user: User, name: str, *, read_only: bool = False, campaign: str = "") -> str:
    secret, token = AuthToken.objects.create(user)
    ApiToken.objects.create(secret=secret, name=name, read_only=read_only, campaign=campaign)
    return str(token)


def tokens_of(user: User) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(secret__user=user).select_related("secret").order_by("pk")


def revoke_token(user: User, token_id: int) -> None:
    token = tokens_of(user).filter(pk=token_id).first()
    if token is None:
        raise NotFound("You have no such token.")
    token.secret.delete()
