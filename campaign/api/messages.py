from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from campaign.services.messages import Dispatch, mark_read, messages_for, send_message
from players.authentication import player_of


class NewMessage(Struct):
    to: str  # a faction's tag, several as BOR+CAS, ALL, MODERATOR, or any message's `conversation`
    text: str


class Messages(APIView):
    @describe(response=list[Dispatch], paged=True, summary="The messages that I can read")
    def get(self, request: Request, slug: str) -> Response:
        """The oldest first."""
        return paged(request, messages_for(player_of(request), slug))

    @describe(
        request=NewMessage, response=Dispatch, status=201, errors=[409], summary="Send a message"
    )
    def post(self, request: Request, slug: str) -> Response:
        player, body = player_of(request), read_body(request, NewMessage)
        send_message(player, slug, body.to, body.text)
        return Response(messages_for(player, slug)[-1], status=201)


class Read(APIView):
    @describe(status=204, summary="Mark my messages as read")
    def post(self, request: Request, slug: str) -> Response:
        mark_read(player_of(request), slug)
        return Response(status=204)


class ReadOne(APIView):
    @describe(status=204, summary="Mark one conversation as read")
    def post(self, request: Request, slug: str, conversation: str) -> Response:
        mark_read(player_of(request), slug, conversation.upper())
        return Response(status=204)
