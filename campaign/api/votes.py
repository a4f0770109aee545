"""Voting on a disputed tabletop result."""

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from campaign.services import disputes
from players.authentication import player_of


class NewVote(Struct):
    battle: str
    version: int
    upholds: bool


class Votes(APIView):
    @describe(response=list[disputes.Ballot], summary="The disputes that I may vote on")
    def get(self, request: Request, slug: str) -> Response:
        return Response(disputes.ballots_for(player_of(request), slug))

    @describe(request=NewVote, response=list[disputes.Ballot], errors=[409], summary="Vote")
    def post(self, request: Request, slug: str) -> Response:
        body = read_body(request, NewVote)
        disputes.vote(player_of(request), slug, body.battle, body.version, body.upholds)
        return self.get(request, slug)
