"""What every forked command would import, and which reads neither settings nor environment."""

import gc
import pkgutil
from importlib import import_module

from django.conf import settings

PURE_PACKAGES = ["rulebook", "computer"]
LIBRARIES = """
    aiosmtpd.smtp celery.app.base celery.apps.beat celery.apps.worker celery.bin.celery
    django.contrib.admin django.core.handlers.asgi django.core.mail django.core.management
    django.db.migrations django.test django.views.generic dotenv environ flufl.bounce httptools
    kombu.transport.redis markdown_it psycopg psycopg_pool pygments.lexers redis.asyncio requests
    tests.support.forks uvicorn websockets.server yaml
"""

gc.disable()
for name in LIBRARIES.split():
    import_module(name)
for name in PURE_PACKAGES:
    for module in pkgutil.walk_packages(import_module(name).__path__, f"{name}."):
        import_module(module.name)
gc.freeze()
gc.enable()

assert not settings.configured, "a forked command must read its own settings"
