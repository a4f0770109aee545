from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from django.urls import path, re_path
from knox.auth import TokenAuthentication
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from admiralty import asgi, sockets, urls
from benchmarks.speed.bare import tasks


class Trivial(APIView):
    authentication_classes = [TokenAuthentication]
    permission_classes = [IsAuthenticated]

    def get(self, request: Request) -> Response:
        return Response({"ok": True})

    def post(self, request: Request) -> Response:
        tasks.broadcast.delay()
        return Response({"ok": True})


class Listener(AsyncWebsocketConsumer):
    groups = [tasks.GROUP]

    async def news(self, event: dict[str, str]) -> None:
        await self.send(text_data=event["text"])


urlpatterns = [path("bare/", Trivial.as_view()), *urls.urlpatterns]

# Sockets have no setting like ROOT_URLCONF. `serve` loads this as it starts.
asgi.application.application_mapping["websocket"] = URLRouter(
    [path("bare/", Listener.as_asgi()), re_path("", sockets.application)]
)
