"""Putting a change to the other players, and voting on one."""

from typing import Any

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from campaign.services.proposals import Motion, proposals_for, propose, vote
from players.authentication import player_of
from rulebook.orders.proposals import Change

AnyChange: Any = Change


class Assent(Struct, forbid_unknown_fields=True):
    agree: bool


class Proposals(APIView):
    @describe(response=list[Motion], paged=True, summary="The proposals, the newest first")
    def get(self, request: Request, slug: str) -> Response:
        return paged(request, proposals_for(player_of(request), slug))

    @describe(request=AnyChange, response=Motion, status=201, errors=[409], summary="Propose")
    def post(self, request: Request, slug: str) -> Response:
        """For an organiser who plays. `rejoin` is for a player whose faction is out."""
        return Response(
            propose(player_of(request), slug, read_body(request, AnyChange)), status=201
        )


class ProposalVote(APIView):
    @describe(request=Assent, response=Motion, errors=[409], summary="Vote on a proposal")
    def post(self, request: Request, slug: str, number: int) -> Response:
        """It is carried out a moment after the last voter agrees. One refusal stops it."""
        return Response(vote(player_of(request), slug, number, read_body(request, Assent).agree))
