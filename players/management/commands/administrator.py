import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.validators import validate_email

from backbone.commands import PlainCommand
from players.accounts import create_player
from players.models import User, name_key


class Command(PlainCommand):
    help = "Make an administrator, or make an existing player one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--email", default="", help="for a new account; taken as confirmed")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        name = options["username"]
        user = User.objects.filter(username_key=name_key(name)).first()
        user = user or self._create(name, options["email"])
        user.is_staff = user.is_superuser = True
        user.save()
        self.stdout.write(f"{user.username} is an administrator, and can open /admin/.")

    def _create(self, name: str, email: str) -> User:
        try:
            User.username_validator(name)
            if email:
                validate_email(email)
        except ValidationError as error:
            raise CommandError(error.messages[0]) from None
        password = secrets.token_urlsafe(12)
        user = create_player(name, email, password, verified=True)
        self.stdout.write(f"The password, to be changed on the account page: {password}")
        return user
