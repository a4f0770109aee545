from functools import cache
from typing import Any, cast
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator

from players.accounts import NAME_TAKEN
from players.models import User, name_key

PASSWORD_HELP = "At least 8 characters, and not a common one."


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


class SignUpForm(forms.Form):
    username = auth_forms.UsernameField(
        max_length=60,
        validators=[UnicodeUsernameValidator()],
        help_text="What other players will see. Letters, digits and @ . + - _",
    )
    email = forms.EmailField(
        label="E-mail address", max_length=254, help_text="Other players never see it."
    )
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    # The browser fills this in, so a zone that we do not know is no fault of the player's.
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username_key=name_key(username)).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return username

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in dict(time_zones()) else "UTC"


class SignInForm(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match.",
    }


class ProfileForm(forms.Form):
    email = forms.EmailField(label="E-mail address", max_length=254)
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Times are shown in this zone.")


class TokenForm(forms.Form):
    name = forms.CharField(label="What is it for?", max_length=60)
    campaign = forms.ChoiceField(label="It reaches", required=False)
    read_only = forms.BooleanField(
        label="Only for reading", required=False, help_text="It sees your secrets, but cannot act."
    )

    def __init__(self, data: Any, campaigns: dict[str, str]) -> None:
        super().__init__(data)
        choices = [("", "All my games and designs"), *campaigns.items()]
        cast(forms.ChoiceField, self.fields["campaign"]).choices = choices


class ResetRequestForm(auth_forms.PasswordResetForm):
    email = forms.EmailField(label="E-mail address", max_length=254)

    def get_users(self, email: str) -> Any:
        # Unlike Django's, with those who came by mail and have no password yet.
        return User.objects.filter(email__iexact=email, is_active=True)

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Django would build the link from the Host header, which the sender chooses.
        site = urlsplit(settings.BASE_URL)
        kwargs.update(domain_override=site.netloc, use_https=site.scheme == "https")
        super().save(*args, **kwargs)


class FarewellForm(forms.Form):
    password = forms.CharField(label="Your password", strip=False, widget=forms.PasswordInput)
