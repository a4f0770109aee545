"""The routes for press, private notes and the spectators' link."""

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from campaign.history.gazette import PressPiece
from campaign.services import notes, press, spectators
from campaign.services.readers import reader_for
from players.authentication import player_of


class NewPiece(Struct, forbid_unknown_fields=True):
    text: str
    by: press.Byline | None = None  # signed by your faction, or else the moderator's column


class NewNote(Struct, forbid_unknown_fields=True):
    text: str


class SpectatorsAnswer(Struct, forbid_unknown_fields=True):
    agree: bool


class Press(APIView):
    @describe(response=list[PressPiece], paged=True, errors=[409], summary="My unprinted press")
    def get(self, request: Request, slug: str) -> Response:
        player = player_of(request)
        return paged(request, press.waiting_for(player, reader_for(player, slug)))

    @describe(request=NewPiece, response=PressPiece, status=201, summary="Write for the gazette")
    def post(self, request: Request, slug: str) -> Response:
        body = read_body(request, NewPiece)
        return Response(press.publish(player_of(request), slug, body.text, body.by), status=201)


class OnePiece(APIView):
    @describe(status=204, summary="Take back a piece before it is printed")
    def delete(self, request: Request, slug: str, piece: str) -> Response:
        press.withdraw(player_of(request), slug, piece)
        return Response(status=204)


class Notes(APIView):
    @describe(
        response=list[notes.PrivateNote], paged=True, errors=[409], summary="My private notes"
    )
    def get(self, request: Request, slug: str) -> Response:
        return paged(request, notes.notes_of(notes.writer_for(player_of(request), slug)))


class OneNote(APIView):
    @describe(request=NewNote, response=notes.PrivateNote, summary="Note a system or a rival")
    def put(self, request: Request, slug: str, subject: str) -> Response:
        """`subject` is a system's hex, or a rival's tag."""
        text = read_body(request, NewNote).text
        return Response(notes.write_note(player_of(request), slug, subject, text))

    @describe(status=204, summary="Delete a note")
    def delete(self, request: Request, slug: str, subject: str) -> Response:
        notes.write_note(player_of(request), slug, subject, "")
        return Response(status=204)


class Spectators(APIView):
    @describe(response=spectators.SpectatorLink, errors=[409], summary="The spectators' link")
    def get(self, request: Request, slug: str) -> Response:
        player = player_of(request)
        return Response(spectators.link_of(reader_for(player, slug).campaign, player))

    @describe(
        request=SpectatorsAnswer, response=spectators.SpectatorLink, summary="Agree to spectators"
    )
    def put(self, request: Request, slug: str) -> Response:
        """The link opens when every player agrees. A no closes it, and clears every yes."""
        agree = read_body(request, SpectatorsAnswer).agree
        return Response(spectators.answer(player_of(request), slug, agree))
