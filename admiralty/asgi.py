"""The ASGI application. `serve` imports it once Django is set up."""

from channels.routing import ProtocolTypeRouter
from django.core.handlers.asgi import ASGIHandler

from admiralty import sockets

application = ProtocolTypeRouter({"http": ASGIHandler(), "websocket": sockets.application})
