"""The product inside this process, with a database that is thrown away and little memory."""

import os
import resource

import django
from django.conf import settings
from django.core.management import call_command
from django.test.utils import setup_test_environment

MEMORY = 1024**3


def set_up_a_private_server() -> None:
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DATABASE_URL="", REDIS_URL="")
    django.setup()
    setup_test_environment()  # which keeps the mail that is sent
    settings.MAIL_IS_SET_UP = True
    call_command("migrate", verbosity=0)


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
