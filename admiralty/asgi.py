"""The ASGI application. `serve` imports it once Django is set up."""

from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler

from admiralty import sockets
from backbone.body_limits import BodyLimits
from backbone.disconnects import FinishWrites

application = ProtocolTypeRouter(
    {"http": BodyLimits(FinishWrites(ASGIHandler())), "websocket": sockets.application}
)
